/** Reads the YAML specs. Each key is declared once, with its kind of value and its description. */
@NullMarked
package lakewright.spec;

import org.jspecify.annotations.NullMarked;
