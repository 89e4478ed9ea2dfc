/** The deployment under construction, and the checks on spec values that every rule shares. */
@NullMarked
package lakewright.resolve.draft;

import org.jspecify.annotations.NullMarked;
