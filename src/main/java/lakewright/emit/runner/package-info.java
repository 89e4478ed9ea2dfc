/** The script that applies the steps. */
@NullMarked
package lakewright.emit.runner;

import org.jspecify.annotations.NullMarked;
