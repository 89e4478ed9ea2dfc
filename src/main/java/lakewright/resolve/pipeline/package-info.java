/** Decides scheduled pipelines and their roles. */
@NullMarked
package lakewright.resolve.pipeline;

import org.jspecify.annotations.NullMarked;
