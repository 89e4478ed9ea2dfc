/** Compares deployed roles with the generated ones by what they allow, not by how they say it. */
@NullMarked
package lakewright.verify;

import org.jspecify.annotations.NullMarked;
