/** Gathers every feature's steps into one plan. */
@NullMarked
package lakewright.planner;

import org.jspecify.annotations.NullMarked;
