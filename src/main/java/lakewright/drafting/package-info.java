/** Writes the first spec of a dataset from what its files show. */
@NullMarked
package lakewright.drafting;

import org.jspecify.annotations.NullMarked;
