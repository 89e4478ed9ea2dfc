/** Pipeline definitions, as files and as Terraform. */
@NullMarked
package lakewright.emit.pipeline;

import org.jspecify.annotations.NullMarked;
