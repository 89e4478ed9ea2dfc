/** Problems in the user's input, as values with a position and a remedy. */
@NullMarked
package lakewright.diagnostic;

import org.jspecify.annotations.NullMarked;
