/** What one environment deploys, with every name, type and right decided. Immutable. */
@NullMarked
package lakewright.model;

import org.jspecify.annotations.NullMarked;
