/** Resource links and grants, as API input and as Terraform. */
@NullMarked
package lakewright.emit.lakeformation;

import org.jspecify.annotations.NullMarked;
