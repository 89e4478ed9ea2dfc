/** The only place for AWS clients. Nothing here is loaded by a command that works offline. */
@NullMarked
package lakewright.aws;

import org.jspecify.annotations.NullMarked;
