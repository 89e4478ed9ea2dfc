/** Renders recorded changes as steps, and ties the creating steps to the ledger. */
@NullMarked
package lakewright.plan.migration;

import org.jspecify.annotations.NullMarked;
