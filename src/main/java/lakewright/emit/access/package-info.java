/** The access report, and the other side of shares. */
@NullMarked
package lakewright.emit.access;

import org.jspecify.annotations.NullMarked;
