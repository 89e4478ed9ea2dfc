/** The committed records of what was last generated, and their JSON form. */
@NullMarked
package lakewright.records;

import org.jspecify.annotations.NullMarked;
