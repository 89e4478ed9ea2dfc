/** The files of a new project. */
@NullMarked
package lakewright.scaffold;

import org.jspecify.annotations.NullMarked;
