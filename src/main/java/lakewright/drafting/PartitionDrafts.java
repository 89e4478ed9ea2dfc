package lakewright.drafting;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lakewright.naming.FolderValues;
import lakewright.naming.Names;
import lakewright.sample.FolderShape;
import lakewright.sample.Observed;
import lakewright.sample.Sample;

/** Names the levels of a table's folders as partition keys. */
final class PartitionDrafts {
  private static final String YEAR = "(19|20)\\d\\d";
  private static final List<String> FIELDS = List.of("yyyy", "MM", "dd", "HH");
  private static final List<String> UNITS = List.of("year", "month", "day", "hour");
  private static final List<String> RANGES = List.of("", "[1, 12]", "[1, 31]", "[0, 23]");

  /**
   * @param range what would project the key, or empty when its values cannot be known
   */
  private record Key(String name, List<String> settings, String range) {}

  private final List<Sample.FolderLevel> levels;
  private final List<FolderShape> shapes;
  private final Set<String> taken = new HashSet<>();
  private final List<Key> keys = new ArrayList<>();
  private final StringBuilder layout = new StringBuilder();
  private boolean needsLayout;

  PartitionDrafts(Sample sample) {
    levels = sample.folders();
    shapes = Observed.of(sample).folders();
    // A key that we name must not hide a column.
    sample.columns().forEach(column -> taken.add(Names.fold(column.name())));
    shapes.forEach(shape -> taken.add(Names.fold(shape.key())));
    int level = 0;
    while (level < levels.size()) {
      level += shapes.get(level).key().isEmpty() ? bare(level) : keyed(level);
    }
  }

  List<String> names() {
    return keys.stream().map(Key::name).toList();
  }

  /** Empty for folders that are all key=value. */
  String layout() {
    return needsLayout ? layout.toString() : "";
  }

  /** Athena cannot discover other folders than key=value, so those are projected where possible. */
  private boolean isProjected() {
    return needsLayout && keys.stream().noneMatch(key -> key.range().isEmpty());
  }

  List<Setting> settings() {
    List<Setting> settings = new ArrayList<>();
    for (Key key : keys) {
      List<String> parts = new ArrayList<>(key.settings());
      String review = "";
      if (isProjected()) {
        parts.add("range: " + key.range());
        review = key.range().contains("NOW") ? "queries see no folder before this range" : "";
      } else if (needsLayout) {
        review =
            "Athena sees these folders once every key has values or a range"
                + (key.range().isEmpty() ? "" : ", such as " + key.range());
      }
      settings.add(new Setting(key.name(), String.join(", ", parts), review));
    }
    return settings;
  }

  private int keyed(int level) {
    FolderShape shape = shapes.get(level);
    boolean plain = Names.isPlain(shape.key());
    String name =
        plain
            ? Names.fold(shape.key())
            : unused(DatasetNamer.plain(shape.key(), "level_" + (level + 1)));
    needsLayout |= !plain;
    layout.append(shape.key()).append('=');
    add(
        name,
        shape.pattern().equals(FolderValues.ISO_DATE) ? List.of("type: date") : List.of(),
        shape.isDate() ? since(level) : "");
    return 1;
  }

  /** Returns the number of levels that it has named. */
  private int bare(int level) {
    needsLayout = true;
    FolderShape shape = shapes.get(level);
    if (shape.isDate()) {
      add(
          unused("dt"),
          List.of(
              shape.pattern().equals(FolderValues.ISO_DATE)
                  ? "type: date"
                  : "format: " + shape.pattern()),
          since(level));
      return 1;
    }
    if (!holdsOnly(level, YEAR)) {
      add(unused("level_" + (level + 1)), List.of(), "");
      return 1;
    }
    int span = 1;
    boolean padded = true;
    while (span < FIELDS.size() && holdsOnly(level + span, "\\d\\d?")) {
      padded &= holdsOnly(level + span, "\\d\\d");
      span++;
    }
    if (padded) {
      // As Firehose writes them: 2026/01/31/23/.
      add(
          unused(span == 3 ? "dt" : UNITS.get(span - 1)),
          List.of("format: " + String.join("/", FIELDS.subList(0, span))),
          since(level));
      return span;
    }
    add(unused(UNITS.get(0)), List.of("format: yyyy"), since(level));
    for (int unit = 1; unit < span; unit++) {
      boolean zeros = shapes.get(level + unit).isZeroPadded();
      add(
          unused(UNITS.get(unit)),
          List.of(
              "format: " + FIELDS.get(unit).substring(zeros ? 0 : 1), "digits: " + (zeros ? 2 : 1)),
          RANGES.get(unit));
    }
    return span;
  }

  private boolean holdsOnly(int level, String pattern) {
    return level < levels.size()
        && levels.get(level).key() == null
        && !levels.get(level).values().isEmpty()
        && levels.get(level).values().stream().allMatch(value -> value.matches(pattern));
  }

  /** From the start of the oldest year that was seen, as older folders may have been missed. */
  private String since(int level) {
    return "[" + levels.get(level).values().get(0).substring(0, 4) + "-01-01, NOW]";
  }

  private void add(String name, List<String> settings, String range) {
    keys.add(new Key(name, settings, range));
    layout.append('{').append(name).append("}/");
  }

  private String unused(String wanted) {
    String name = Names.unused(taken.contains(wanted) ? "partition_" + wanted : wanted, taken);
    taken.add(name);
    return name;
  }
}
