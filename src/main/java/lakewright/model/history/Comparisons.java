package lakewright.model.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lakewright.model.TableLayout;
import lakewright.model.history.Change.Layout;
import lakewright.naming.Names;
import lakewright.types.DataType;
import lakewright.types.RedshiftType;
import lakewright.types.Widening;

/** Finds the changes between two states of an object. */
final class Comparisons {
  private Comparisons() {}

  /** For an object that holds no rows, and is made anew whatever part of it changes. */
  static List<Change> wholes(State before, State after) {
    if (before.equals(after)) {
      return List.of();
    }
    return after.retired() == State.Status.IN_USE
        ? List.of(new Change.Redefined())
        : List.of(new Change.Retired(false));
  }

  static List<Change> glueTables(
      State.GlueTable before, State.GlueTable after, Map<String, String> renamed) {
    List<Change> changes = new ArrayList<>();
    if (before.retired() == State.Status.IN_USE && after.retired() != State.Status.IN_USE) {
      changes.add(new Change.Retired(false));
    }
    compare(before.tableName(), after.tableName(), Change.TableRenamed::new, changes);
    compare(before.location(), after.location(), Change.Moved::new, changes);
    compare(before.definition(), after.definition(), (from, to) -> new Change.Redefined(), changes);
    return changes;
  }

  static List<Change> nativeTables(
      NativeTableState before, NativeTableState after, Map<String, String> renamed) {
    List<Change> changes = retirementAndName(before, after);
    ColumnMatch columns = new ColumnMatch(before, after, renamed);
    compare(before.owner(), after.owner(), (from, to) -> new Change.OwnerChanged(), changes);
    compareComments("", before.comment(), after.comment(), changes);
    columns.dropped().forEach(column -> changes.add(new Change.ColumnDropped(column)));
    for (String column : columns.kept()) {
      NativeTableState.Column was = before.column(columns.former(column));
      NativeTableState.Column is = after.column(column);
      compare(
          before.nameOf(columns.former(column)),
          after.nameOf(column),
          (from, to) -> new Change.ColumnRenamed(column, from, to),
          changes);
      compare(was.type(), is.type(), (from, to) -> retyped(column, from, to), changes);
      compare(
          was.notNull(),
          is.notNull(),
          (from, to) -> new Change.NotNullChanged(column, to),
          changes);
      if (was.encode() != is.encode()) {
        changes.add(new Change.EncodingChanged(column));
      }
      compareComments(column, was.comment(), is.comment(), changes);
    }
    for (String column : columns.added()) {
      changes.add(new Change.ColumnAdded(column, after.column(column).notNull()));
    }
    if (!Set.copyOf(before.key())
        .equals(after.key().stream().map(columns::former).collect(Collectors.toSet()))) {
      changes.add(new Change.KeyChanged(before.key(), after.key()));
    }
    // As the columns are called by now, so that a rename alone is no change of layout.
    TableLayout then =
        before.layout(column -> columns.later(column).map(after::nameOf).orElse(column));
    TableLayout now = after.layout(after::nameOf);
    compareLayout(Layout.DISTRIBUTION, distribution(then), distribution(now), changes);
    compareLayout(
        Layout.SORT_KEY,
        String.join(", ", then.sortKey()),
        String.join(", ", now.sortKey()),
        changes);
    return changes;
  }

  static List<Change> icebergTables(
      IcebergTableState before, IcebergTableState after, Map<String, String> renamed) {
    List<Change> changes = retirementAndName(before, after);
    ColumnMatch columns = new ColumnMatch(before, after, renamed);
    columns.dropped().forEach(column -> changes.add(new Change.ColumnDropped(column)));
    for (String column : columns.kept()) {
      IcebergTableState.Column was = before.column(columns.former(column));
      IcebergTableState.Column is = after.column(column);
      compare(
          columns.former(column),
          column,
          (from, to) -> new Change.ColumnRenamed(column, from, to),
          changes);
      compare(
          was.type(), is.type(), (from, to) -> Change.ColumnRetyped.of(column, from, to), changes);
      compare(
          was.notNull(),
          is.notNull(),
          (from, to) -> new Change.NotNullChanged(column, to),
          changes);
      compareComments(column, was.comment(), is.comment(), changes);
    }
    for (String column : columns.added()) {
      changes.add(new Change.ColumnAdded(column, after.column(column).notNull()));
    }
    compareLayout(
        Layout.PARTITION_BY,
        withNewNames(before.partitionBy(), columns),
        after.partitionBy(),
        changes);
    compareLayout(Layout.SORT_BY, withNewNames(before.sortBy(), columns), after.sortBy(), changes);
    return changes;
  }

  private static List<Change> retirementAndName(TableState<?> before, TableState<?> after) {
    List<Change> changes = new ArrayList<>();
    if (after.retired() == State.Status.DROPPED) {
      if (before.retired() != State.Status.DROPPED) {
        changes.add(new Change.Retired(true));
      }
    } else if (before.retired() == State.Status.DROPPED) {
      changes.add(new Change.Redefined());
    } else if (after.retired() == State.Status.KEPT && before.retired() == State.Status.IN_USE) {
      changes.add(new Change.Retired(false));
    }
    compare(before.tableName(), after.tableName(), Change.TableRenamed::new, changes);
    return changes;
  }

  /**
   * Iceberg knows a column by its id, so partitions and sort order follow a rename by themselves.
   */
  private static String withNewNames(String fields, ColumnMatch columns) {
    return Pattern.compile("\\w++(?!\\()")
        .matcher(fields)
        .replaceAll(
            word -> Matcher.quoteReplacement(columns.later(word.group()).orElse(word.group())));
  }

  private static Change retyped(String column, RedshiftType from, RedshiftType to) {
    return new Change.ColumnRetyped(column, from.toString(), to.toString(), !holds(to, from));
  }

  /** Whether every value of the narrow type comes through a conversion unchanged. */
  static boolean holds(RedshiftType wide, RedshiftType narrow) {
    return switch (wide.kind()) {
      case SUPER -> true;
      case CHAR, VARCHAR -> narrow.isText() && narrow.size() <= wide.size();
      case BOOLEAN, DATE, VARBYTE -> narrow.kind() == wide.kind() && narrow.size() <= wide.size();
      case TIMESTAMP, TIMESTAMPTZ ->
          narrow.isTimestamp() || narrow.kind() == RedshiftType.Kind.DATE;
      case SMALLINT, INTEGER, BIGINT, DECIMAL, REAL, DOUBLE_PRECISION ->
          number(narrow)
              .filter(from -> Widening.isSafe(from, number(wide).orElseThrow()))
              .isPresent();
    };
  }

  private static Optional<DataType> number(RedshiftType type) {
    return switch (type.kind()) {
      case SMALLINT -> Optional.of(DataType.Primitive.INT16);
      case INTEGER -> Optional.of(DataType.Primitive.INT32);
      case BIGINT -> Optional.of(DataType.Primitive.INT64);
      case DECIMAL ->
          Optional.of(new DataType.Decimal(type.size(), type.scale(), DataType.Storage.USUAL));
      case REAL -> Optional.of(DataType.Primitive.FLOAT);
      case DOUBLE_PRECISION -> Optional.of(DataType.Primitive.DOUBLE);
      case BOOLEAN, DATE, TIMESTAMP, TIMESTAMPTZ, CHAR, VARCHAR, VARBYTE, SUPER -> Optional.empty();
    };
  }

  private static String distribution(TableLayout layout) {
    return (Names.of(layout.style()) + " " + layout.distKey()).strip();
  }

  private static void compareLayout(
      Layout part, String before, String after, List<Change> changes) {
    compare(before, after, (from, to) -> new Change.LayoutChanged(part), changes);
  }

  private static void compareComments(
      String column, String before, String after, List<Change> changes) {
    compare(before, after, (from, to) -> new Change.CommentChanged(column), changes);
  }

  private static <T> void compare(
      T before, T after, BiFunction<T, T, Change> change, List<Change> changes) {
    if (!before.equals(after)) {
      changes.add(change.apply(before, after));
    }
  }
}
