/** The steps that concern the catalog: checks, partitions and Lake Formation grants. */
@NullMarked
package lakewright.plan.lake;

import org.jspecify.annotations.NullMarked;
