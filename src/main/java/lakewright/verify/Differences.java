package lakewright.verify;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import lakewright.naming.Names;
import lakewright.render.Lines;

/** Words the differences of one role, with the actions on one target on one line. */
final class Differences {
  private final Map<Line, SortedSet<String>> lines =
      new TreeMap<>(
          Comparator.comparing(Line::kind).thenComparing(Line::before).thenComparing(Line::after));

  /** In the order that they are shown: more access than declared comes first. */
  enum Kind {
    WIDENED,
    EXTRA,
    CHANGED,
    MISSING
  }

  private record Line(Kind kind, String before, String after) {}

  void add(Kind kind, String text) {
    lines.put(new Line(kind, text, ""), new TreeSet<>());
  }

  /** Takes the words that lead up to the action, as "the trust policy allows". */
  void add(Kind kind, String lead, Right right) {
    lines
        .computeIfAbsent(new Line(kind, lead + " ", right.target()), unused -> new TreeSet<>())
        .add(right.action().toString());
  }

  List<String> lines() {
    List<String> text = new ArrayList<>();
    lines.forEach(
        (line, actions) ->
            text.add(
                Lines.single(
                    Names.of(line.kind())
                        + ": "
                        + line.before()
                        + String.join(", ", actions)
                        + line.after())));
    return text;
  }
}
