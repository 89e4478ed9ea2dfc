/** Decides what an empty account needs. */
@NullMarked
package lakewright.resolve.bootstrap;

import org.jspecify.annotations.NullMarked;
