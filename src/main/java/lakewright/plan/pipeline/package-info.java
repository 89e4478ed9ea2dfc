/** The steps that deploy what pipelines need. */
@NullMarked
package lakewright.plan.pipeline;

import org.jspecify.annotations.NullMarked;
