package lakewright.naming;

import java.io.File;
import java.nio.file.Path;

/** Spells paths alike on every system. */
public final class FilePaths {
  private FilePaths() {}

  /** With forward slashes, as messages and generated files give it. */
  public static String shown(Path path) {
    return path.toString().replace(File.separatorChar, '/');
  }
}
