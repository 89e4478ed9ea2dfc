/** The frame of the Terraform module, and its Glue databases and tables. */
@NullMarked
package lakewright.emit.terraform;

import org.jspecify.annotations.NullMarked;
