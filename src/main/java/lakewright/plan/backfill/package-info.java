/** The statements of Athena backfills. */
@NullMarked
package lakewright.plan.backfill;

import org.jspecify.annotations.NullMarked;
