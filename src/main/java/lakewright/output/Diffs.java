package lakewright.output;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import java.util.List;

/** Shows a change as a unified diff. */
public final class Diffs {
  private static final int CONTEXT = 3;

  private Diffs() {}

  /** A file that is missing or left over gets one line: all of it would bury the rest. */
  public static List<String> of(Change change) {
    String name = change.file().toString();
    if (change.before().isEmpty() || change.after().isEmpty()) {
      return List.of((change.before().isEmpty() ? "missing: " : "left over: ") + name);
    }
    List<String> before = Change.lines(change.before());
    List<String> diff =
        UnifiedDiffUtils.generateUnifiedDiff(
            name,
            name,
            before,
            DiffUtils.diff(before, Change.lines(change.after()), new MyersDiffWithLinearSpace<>()),
            CONTEXT);
    return diff.isEmpty() ? List.of("line endings differ: " + name) : diff;
  }
}
