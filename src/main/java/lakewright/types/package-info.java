/** One neutral type system between Parquet and the engines, and each engine's reading of it. */
@NullMarked
package lakewright.types;

import org.jspecify.annotations.NullMarked;
