/** The plan as files: each step's script or input, and steps.json. */
@NullMarked
package lakewright.emit.steps;

import org.jspecify.annotations.NullMarked;
