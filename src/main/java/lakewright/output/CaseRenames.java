package lakewright.output;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.naming.Names;

/** Finds the files whose name changes only its case. On macOS and Windows, both are one file. */
final class CaseRenames {
  private final Map<String, Change> removals = new HashMap<>();

  CaseRenames(List<Change> changes) {
    for (Change change : changes) {
      if (change.after().isEmpty()) {
        removals.put(Names.fold(change.file().toString()), change);
      }
    }
  }

  /** The change that removes this file under another spelling. */
  Optional<Change> removalOfOldName(Path file) {
    return removals.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(removals.get(Names.fold(file.toString())))
            .filter(removal -> !removal.file().equals(file));
  }
}
