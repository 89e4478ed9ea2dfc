/** Decides Glue tables over files on S3, and links to other databases. */
@NullMarked
package lakewright.resolve.lake;

import org.jspecify.annotations.NullMarked;
