package lakewright.model;

import lakewright.diagnostic.Position;

/** The folder that a reader's role may read and write, even where it has no table to query. */
public record ReaderResults(String reader, String roleArn, S3Url folder, Position at) {
  /** As messages name it. */
  public String shown() {
    return "the results of " + reader;
  }
}
