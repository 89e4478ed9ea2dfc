/** The rules for names in Glue, Redshift and IAM. */
@NullMarked
package lakewright.naming;

import org.jspecify.annotations.NullMarked;
