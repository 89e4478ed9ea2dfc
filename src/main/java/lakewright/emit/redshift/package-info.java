/** Redshift's DDL for the Glue tables that Terraform otherwise owns. */
@NullMarked
package lakewright.emit.redshift;

import org.jspecify.annotations.NullMarked;
