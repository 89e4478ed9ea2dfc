/** Athena's DDL for the catalog objects that Terraform otherwise owns. */
@NullMarked
package lakewright.emit.athena;

import org.jspecify.annotations.NullMarked;
