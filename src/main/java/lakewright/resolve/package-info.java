/** Decides everything once: names, types, access, load strategy and order. */
@NullMarked
package lakewright.resolve;

import org.jspecify.annotations.NullMarked;
