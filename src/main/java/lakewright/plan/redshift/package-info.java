/** The statements that create, load and grant inside Redshift. */
@NullMarked
package lakewright.plan.redshift;

import org.jspecify.annotations.NullMarked;
