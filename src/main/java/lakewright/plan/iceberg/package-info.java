/** The steps that create and maintain Iceberg tables. */
@NullMarked
package lakewright.plan.iceberg;

import org.jspecify.annotations.NullMarked;
