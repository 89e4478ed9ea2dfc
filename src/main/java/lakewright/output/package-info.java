/** Compares generated files with the disk, and writes them all or none. */
@NullMarked
package lakewright.output;

import org.jspecify.annotations.NullMarked;
