/** Shares work between cores. */
@NullMarked
package lakewright.cores;

import org.jspecify.annotations.NullMarked;
