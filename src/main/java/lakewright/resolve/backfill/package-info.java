/** Decides Athena backfills and their batches. */
@NullMarked
package lakewright.resolve.backfill;

import org.jspecify.annotations.NullMarked;
