/** Describes a sample to a person or a script, before any spec exists. */
@NullMarked
package lakewright.inspect;

import org.jspecify.annotations.NullMarked;
