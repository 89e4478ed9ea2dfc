/** The commands. They wire the stages together, and nothing imports them. */
@NullMarked
package lakewright.cli;

import org.jspecify.annotations.NullMarked;
