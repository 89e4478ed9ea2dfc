/** What a reviewer needs beside a backfill's statements: its batches, and how to run it by hand. */
@NullMarked
package lakewright.emit.backfill;

import org.jspecify.annotations.NullMarked;
