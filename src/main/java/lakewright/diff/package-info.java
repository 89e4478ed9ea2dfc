/** Compares two versions of a project, for the reviewer of a pull request. */
@NullMarked
package lakewright.diff;

import org.jspecify.annotations.NullMarked;
