/** Decides what each reader gets. */
@NullMarked
package lakewright.resolve.access;

import org.jspecify.annotations.NullMarked;
