/**
 * The ordered steps of a deployment. Files, steps.json and pipelines all show these same
 * statements.
 */
@NullMarked
package lakewright.plan;

import org.jspecify.annotations.NullMarked;
