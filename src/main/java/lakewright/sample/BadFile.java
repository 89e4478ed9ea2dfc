package lakewright.sample;

import java.io.IOException;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;

/** A file whose bytes arrived but cannot be used. The message is a clause that follows its name. */
final class BadFile extends IOException {
  private static final long serialVersionUID = 1;

  enum Kind {
    NOT_PARQUET,
    LFS_POINTER,
    DAMAGED,
    ENCRYPTED,
    BEYOND_LIMIT,
    DUPLICATE_COLUMN
  }

  private final Kind kind;

  BadFile(Kind kind, String clause) {
    super(clause);
    this.kind = kind;
  }

  static BadFile damaged(String how) {
    return new BadFile(Kind.DAMAGED, "is damaged: " + how);
  }

  static BadFile beyondLimit(String what, int limit, String unit) {
    return new BadFile(Kind.BEYOND_LIMIT, "has " + what + " of more than " + limit + " " + unit);
  }

  void report(String file, Position at, Diagnostics problems) {
    String problem = file + " " + getMessage();
    switch (kind) {
      case NOT_PARQUET ->
          problems.error(
              "sample-not-parquet",
              at,
              problem,
              "Convert it to Parquet, or take it out of the sample.");
      case LFS_POINTER ->
          problems.error(
              "sample-lfs-pointer", at, problem, "Run \"git lfs pull\" to fetch the file.");
      case DAMAGED ->
          problems.error(
              "sample-damaged", at, problem, "Copy the file again, or use another as the sample.");
      case ENCRYPTED ->
          problems.error(
              "sample-encrypted",
              at,
              problem,
              "Write the files without Parquet's own encryption, and let S3 encrypt them (SSE-S3 or SSE-KMS).");
      case BEYOND_LIMIT ->
          problems.error(
              "sample-beyond-limit",
              at,
              problem,
              "Use a smaller file as the sample, or write it with smaller pages or a simpler schema.");
      case DUPLICATE_COLUMN ->
          problems.error(
              "sample-duplicate-column",
              at,
              problem,
              "Rename one of them where the file is written.");
    }
  }
}
