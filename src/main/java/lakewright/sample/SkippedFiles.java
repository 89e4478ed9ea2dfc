package lakewright.sample;

import java.util.Set;

/** Which files below a sample's root hold no rows. Names are relative, with "/" between parts. */
public final class SkippedFiles {
  private static final Set<String> DESKTOP_CLUTTER =
      Set.of(".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini", ".keep", ".ipynb_checkpoints");

  private SkippedFiles() {}

  /** Markers, checksums, unfinished work, and whatever lies in a folder of those. */
  public static boolean isSkipped(String name) {
    for (String part : name.split("/", -1)) {
      // As in Spark, "_day=1" is a partition.
      if (part.startsWith(".")
          || (part.startsWith("_") && !part.contains("="))
          || isClutter(part)) {
        return true;
      }
    }
    return name.endsWith("/") || name.endsWith("_$folder$");
  }

  /** Whether a skipped file comes from someone's machine, and so says nothing of the bucket. */
  static boolean isLocalClutter(String name) {
    for (String part : name.split("/", -1)) {
      if (isClutter(part)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the file shows that a log, not the folder, decides which files make up the table. */
  static boolean isTableLog(String name) {
    String path = "/" + name;
    return path.contains("/_delta_log/")
        || path.contains("/.hoodie/")
        || (path.contains("/metadata/") && path.endsWith(".metadata.json"));
  }

  private static boolean isClutter(String part) {
    return DESKTOP_CLUTTER.contains(part)
        || part.startsWith(".git")
        || part.startsWith("._")
        || part.startsWith("#")
        || (part.endsWith("~") && !part.contains("="))
        || part.endsWith(":Zone.Identifier");
  }
}
