/** Decides Redshift views. */
@NullMarked
package lakewright.resolve.view;

import org.jspecify.annotations.NullMarked;
