/** Table buckets and namespaces. */
@NullMarked
package lakewright.emit.s3tables;

import org.jspecify.annotations.NullMarked;
