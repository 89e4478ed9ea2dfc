/** Roles and policies, as documents and as Terraform. */
@NullMarked
package lakewright.emit.iam;

import org.jspecify.annotations.NullMarked;
