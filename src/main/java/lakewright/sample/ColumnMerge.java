package lakewright.sample;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.sample.Sample.Column;
import lakewright.sample.Sample.Layout;
import lakewright.types.DataType;
import lakewright.types.DataType.Field;

/** Merges the columns of files as they are read. Which file comes first changes only messages. */
final class ColumnMerge {
  private final Map<String, Seen> seen = new HashMap<>();
  private List<Column> widest = List.of();
  private int files;
  private int fewest = Integer.MAX_VALUE;
  private boolean reordered;

  void add(List<Column> columns) {
    files++;
    fewest = Math.min(fewest, columns.size());
    for (int place = 0; place < columns.size(); place++) {
      Column column = columns.get(place);
      Seen known = seen.get(column.name());
      if (known == null) {
        seen.put(column.name(), new Seen(column, place));
      } else {
        reordered |= known.place != place;
        known.add(column, place);
      }
    }
    if (isWiderThanAll(columns)) {
      widest = columns;
    }
  }

  Layout layout() {
    if (reordered || seen.size() > widest.size() || fileWithNarrowerType().isPresent()) {
      return Layout.DIFFERENT;
    }
    return fewest == widest.size() ? Layout.SAME : Layout.TRAILING_ADDITIONS;
  }

  /** The columns of the widest file in its order, then those that it lacks. */
  List<Column> columns() {
    Map<String, Seen> rest = new HashMap<>(seen);
    List<Seen> ordered = new ArrayList<>();
    for (Column column : widest) {
      ordered.add(rest.remove(column.name()));
    }
    if (!rest.isEmpty()) {
      rest.values().stream()
          .sorted(
              Comparator.<Seen>comparingInt(at -> at.place).thenComparing(at -> at.first.name()))
          .forEachOrdered(ordered::add);
    }
    List<Column> columns = new ArrayList<>(ordered.size());
    for (Seen column : ordered) {
      columns.add(column.merged(files));
    }
    return List.copyOf(columns);
  }

  /** A file that gives no type to a column, when another file does. */
  Optional<String> fileWithUntypedNulls() {
    String first = null;
    for (Seen column : seen.values()) {
      if (column.types.size() < 2) {
        continue;
      }
      for (Field side : column.types.values()) {
        if (TypeUnion.hasNull(side.type()) && (first == null || side.name().compareTo(first) < 0)) {
          first = side.name();
        }
      }
    }
    return Optional.ofNullable(first);
  }

  /** A file that holds a number in fewer bits than another file does. */
  Optional<String> fileWithNarrowerType() {
    return seen.values().stream()
        .filter(column -> column.types.size() > 1)
        .flatMap(column -> TypeUnion.byWidth(column.types.values()).stream().limit(1))
        .map(Field::name)
        .min(Comparator.naturalOrder());
  }

  /** A tie goes to the names that sort first, so that the order of the files does not matter. */
  private boolean isWiderThanAll(List<Column> columns) {
    int order = Integer.compare(widest.size(), columns.size());
    for (int i = 0; order == 0 && i < columns.size(); i++) {
      order = columns.get(i).name().compareTo(widest.get(i).name());
    }
    return order < 0;
  }

  /** One column, in all the files so far. */
  private static final class Seen {
    final Column first;
    final Map<String, Field> types = new LinkedHashMap<>();
    Column longest;
    int place;
    int files = 1;

    Seen(Column first, int place) {
      this.first = first;
      this.longest = first;
      this.place = place;
    }

    void add(Column column, int placeThere) {
      files++;
      place = Math.min(place, placeThere);
      longest = column.longest() > longest.longest() ? column : longest;
      if (!column.type().equals(first.type())) {
        note(first);
        note(column);
      }
    }

    private void note(Column column) {
      types.putIfAbsent(column.type().toString(), new Field(column.file(), column.type()));
    }

    Column merged(int allFiles) {
      DataType type = types.size() < 2 ? first.type() : TypeUnion.of(List.copyOf(types.values()));
      return new Column(first.name(), type, files == allFiles, longest.longest(), longest.file());
    }
  }
}
