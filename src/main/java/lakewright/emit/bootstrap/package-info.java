/** Terraform for an empty account. */
@NullMarked
package lakewright.emit.bootstrap;

import org.jspecify.annotations.NullMarked;
