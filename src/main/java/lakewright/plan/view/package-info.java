/** The statements that create and refresh views. */
@NullMarked
package lakewright.plan.view;

import org.jspecify.annotations.NullMarked;
