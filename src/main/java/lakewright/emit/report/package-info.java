/** The page that tells a reviewer what an environment holds and how to apply it. */
@NullMarked
package lakewright.emit.report;

import org.jspecify.annotations.NullMarked;
