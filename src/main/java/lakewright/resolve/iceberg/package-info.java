/** Decides Iceberg tables in S3 Tables. */
@NullMarked
package lakewright.resolve.iceberg;

import org.jspecify.annotations.NullMarked;
