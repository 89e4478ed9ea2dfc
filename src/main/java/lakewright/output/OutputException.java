package lakewright.output;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.IoProblems;
import lakewright.diagnostic.Position;

/** A file that could not be read or written. */
public final class OutputException extends UncheckedIOException {
  private static final long serialVersionUID = 1L;

  private final String file;

  OutputException(Path file, IOException cause) {
    super(IoProblems.cause(cause), cause);
    this.file = file.toString();
  }

  public void report(Diagnostics problems) {
    problems.error(
        "unwritable-output",
        Position.of(file),
        "cannot read or write it: " + getMessage(),
        "Nothing was changed. Correct the path or its permissions, or name another folder with --out.");
  }
}
