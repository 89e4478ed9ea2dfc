/**
 * Pure functions from a deployment and its plan to files. They decide nothing, and never call each
 * other.
 */
@NullMarked
package lakewright.emit;

import org.jspecify.annotations.NullMarked;
