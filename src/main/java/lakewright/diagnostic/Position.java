package lakewright.diagnostic;

import java.nio.file.Path;
import lakewright.naming.FilePaths;

/**
 * A place in an input file.
 *
 * @param line counted from 1, or 0 when the problem concerns the whole file
 */
public record Position(String file, int line, int column) {
  public static Position of(String file) {
    return new Position(file, 0, 0);
  }

  public static Position of(Path file) {
    return of(FilePaths.shown(file));
  }

  @Override
  public String toString() {
    return line == 0 ? file : file + ":" + line + ":" + column;
  }
}
