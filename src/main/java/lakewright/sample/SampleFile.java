package lakewright.sample;

import java.io.IOException;

/** A file of a sample, wherever it is kept. */
public interface SampleFile {
  /** The path below the sample's root, with "/" between its parts. */
  String name();

  long size();

  /** About how many bytes may be read to measure values. A larger file is measured in part. */
  default long allowance() {
    return Long.MAX_VALUE;
  }

  /** Exactly these bytes, which lie within the file. */
  byte[] read(long offset, int length) throws IOException;
}
