/** Finds the tables in a tree of files, on disk or on S3, and reads a sample of each. */
@NullMarked
package lakewright.survey;

import org.jspecify.annotations.NullMarked;
