/** Describes the spec format to editors and readers, from the declarations that the parser uses. */
@NullMarked
package lakewright.reference;

import org.jspecify.annotations.NullMarked;
