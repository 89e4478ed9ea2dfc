/** Reads Parquet files and folders into a description that holds no row's values. */
@NullMarked
package lakewright.sample;

import org.jspecify.annotations.NullMarked;
