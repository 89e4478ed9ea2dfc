package lakewright.plan.redshift;

import static lakewright.render.Dialect.REDSHIFT;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.model.Load;
import lakewright.model.NativeColumn;
import lakewright.naming.Names;
import lakewright.render.Json;
import lakewright.render.Lines;

/** The template values for the part of an upsert that merges the stage into the table. */
final class Upserts {
  /** Rows that are equally new are told apart by their values, so that every run picks the same. */
  private static final int MOST_TIE_BREAKERS = 100;

  private Upserts() {}

  static Map<String, Object> of(Load load) {
    List<NativeColumn> columns = load.target().columns();
    Set<String> decided =
        Stream.concat(load.key().stream(), load.latestBy().stream())
            .map(NativeColumn::name)
            .collect(Collectors.toSet());
    List<NativeColumn> others =
        new ArrayList<>(
            columns.stream()
                .filter(column -> column.isComparable() && !decided.contains(column.name()))
                .toList());
    // A later partition wins a tie.
    Set<String> partitionKeys =
        Set.copyOf(load.partitionColumns().stream().map(NativeColumn::name).toList());
    others.sort(Comparator.comparing(column -> !partitionKeys.contains(column.name())));
    Optional<String> isDelete = load.deletes().map(Upserts::condition);
    List<String> order = new ArrayList<>();
    LoadSteps.quotedNames(load.latestBy()).forEach(name -> order.add(name + " DESC NULLS LAST"));
    isDelete.ifPresent(condition -> order.add("CASE WHEN " + condition + " THEN 0 ELSE 1 END"));
    LoadSteps.quotedNames(others).stream()
        .limit(MOST_TIE_BREAKERS)
        .forEach(name -> order.add(name + " DESC"));
    List<String> key = LoadSteps.quotedNames(load.key());
    List<String> latestBy = LoadSteps.quotedNames(load.latestBy());
    return Json.start()
        .with("key", key)
        .with("order", Lines.wrapped(order.isEmpty() ? key : order, 8))
        .with("nested", Lines.wrapped(LoadSteps.quotedNames(columns), 4))
        .with(
            "rank",
            REDSHIFT.name(
                Names.unused("newness", columns.stream().map(NativeColumn::name).toList())))
        .with("isDelete", isDelete)
        .with("ambiguity", ambiguity(load))
        .with("undated", load.deletes().flatMap(deletes -> undated(load, deletes)))
        .with(
            "existingIsNewer",
            latestBy.isEmpty() ? Optional.empty() : newer("existing", "\"latest\"", latestBy, 4))
        .with(
            "deleted",
            load.deletes()
                .flatMap(Load.Deletes::keys)
                .map(
                    keys ->
                        Json.start()
                            .with("table", REDSHIFT.name(keys.schema(), keys.table()))
                            .with("bare", REDSHIFT.name(keys.table()))
                            .with(
                                "columns", String.join(", ", LoadSteps.quotedNames(keys.columns())))
                            .with("rowIsNewer", newer("\"latest\"", "gone", latestBy, 4))
                            .end()))
        .end();
  }

  /** Partition keys order the partitions, but not the rows within one. */
  private static Optional<Map<String, Object>> ambiguity(Load load) {
    if (!load.partitionColumns().containsAll(load.latestBy())) {
      return Optional.empty();
    }
    List<NativeColumn> columns = load.target().columns();
    List<NativeColumn> group =
        Stream.concat(load.key().stream(), load.latestBy().stream()).distinct().toList();
    String shared = load.latestBy().isEmpty() ? "a key" : "a key and a partition";
    return Optional.of(
        Json.start()
            .with("group", String.join(", ", LoadSteps.quotedNames(group)))
            .with(
                "values", Lines.wrapped(columns.stream().map(Upserts::comparableValue).toList(), 6))
            .with("converts", !columns.stream().allMatch(NativeColumn::isComparable))
            .with(
                "message",
                REDSHIFT.text(
                    "Rows of "
                        + load.name()
                        + " share "
                        + shared
                        + " and differ: set latest_by to a column that says which is newest"))
            .end());
  }

  private static String comparableValue(NativeColumn column) {
    String name = REDSHIFT.name(column.name());
    return column.isComparable()
        ? name
        : (column.isSuper() ? "JSON_SERIALIZE(" : "TO_HEX(") + name + ") AS " + name;
  }

  /** A delete that holds only its key would count as older than the row, and so be passed over. */
  private static Optional<Map<String, Object>> undated(Load load, Load.Deletes deletes) {
    return load.latestBy().stream()
        .findFirst()
        .filter(column -> !load.partitionColumns().contains(column))
        .map(
            column ->
                Json.start()
                    .with(
                        "condition",
                        condition(deletes) + " AND " + REDSHIFT.name(column.name()) + " IS NULL")
                    .with(
                        "message",
                        REDSHIFT.text(
                            "A delete in "
                                + load.name()
                                + " has no "
                                + column.name()
                                + ": set latest_by to a column that deletes have too"))
                    .end());
  }

  /** Compares column by column, and takes NULL for older than any value. */
  private static String newer(String one, String other, List<String> columns, int indent) {
    String a = one + "." + columns.get(0);
    String b = other + "." + columns.get(0);
    String or = "\n" + " ".repeat(indent) + "OR ";
    String greater = a + " > " + b + or + "(" + a + " IS NOT NULL AND " + b + " IS NULL)";
    if (columns.size() == 1) {
      return greater;
    }
    String rest = newer(one, other, columns.subList(1, columns.size()), indent + 2);
    return greater
        + or
        + "(("
        + a
        + " = "
        + b
        + " OR ("
        + a
        + " IS NULL AND "
        + b
        + " IS NULL)) AND (\n"
        + " ".repeat(indent + 2)
        + rest
        + "))";
  }

  private static String condition(Load.Deletes deletes) {
    String column = REDSHIFT.name(deletes.column().name());
    String values = deletes.values().stream().map(REDSHIFT::text).collect(Collectors.joining(", "));
    return column
        + switch (deletes.test()) {
          case IN -> deletes.values().size() == 1 ? " = " + values : " IN (" + values + ")";
          case NOT_IN -> " NOT IN (" + values + ")";
          case IS_NULL -> " IS NULL";
          case IS_NOT_NULL -> " IS NOT NULL";
        };
  }
}
