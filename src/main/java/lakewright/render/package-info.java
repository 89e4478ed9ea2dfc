/** Turns values into text of each language that we write, so that users' text stays text. */
@NullMarked
package lakewright.render;

import org.jspecify.annotations.NullMarked;
