package lakewright.jobs.backfill;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lakewright.diagnostic.Diagnostics;
import lakewright.model.Backfill;
import lakewright.model.Backfill.Field;
import lakewright.model.Backfill.PartitionColumn;
import lakewright.model.IcebergTable.PartitionField;
import lakewright.model.IcebergTable.Transform;
import lakewright.model.PartitionKey;
import lakewright.naming.Names;
import lakewright.render.Lines;
import lakewright.spec.BackfillSpec;
import lakewright.spec.Key;
import lakewright.spec.Section;
import lakewright.spec.Text;
import lakewright.types.DataType;
import lakewright.types.QueryTypes;

/** Counts the partitions that each of a target's columns makes, besides those of time. */
final class PartitionCounter {
  /** More than any number of statements could share. */
  private static final int TOO_MANY_VALUES = 10_000;

  private static final Map<String, Integer> VALUES_BY_TIME_FIELD =
      Map.of("M", 12, "d", 31, "H", 24);

  private final Section spec;
  private final SourceAndTarget tables;
  private final ColumnMappings mappings;
  private final Diagnostics problems;
  private final Map<String, List<Text>> values = new TreeMap<>();
  private final Map<String, Integer> cardinalities = new TreeMap<>();

  PartitionCounter(
      Section spec, SourceAndTarget tables, ColumnMappings mappings, Diagnostics problems) {
    this.spec = spec;
    this.tables = tables;
    this.mappings = mappings;
    this.problems = problems;
    spec.get(BackfillSpec.VALUES).forEach((name, list) -> values.put(Names.fold(name), list));
    spec.get(BackfillSpec.CARDINALITY)
        .forEach((name, most) -> cardinalities.put(Names.fold(name), most));
  }

  List<PartitionColumn> resolve(
      Predicate<PartitionField> limitedByDays, Predicate<String> nullable) {
    Map<String, List<PartitionField>> byColumn = new LinkedHashMap<>();
    tables.target().partitions().stream()
        .filter(limitedByDays.negate())
        .forEach(
            field ->
                byColumn
                    .computeIfAbsent(field.column().catalogName(), name -> new ArrayList<>())
                    .add(field));
    List<PartitionColumn> partitionColumns = new ArrayList<>();
    byColumn.forEach(
        (name, fields) ->
            partitionColumn(mappings.of(name).target(), fields, nullable.test(name))
                .ifPresent(partitionColumns::add));
    refuseUnused(values.keySet(), BackfillSpec.VALUES);
    refuseUnused(cardinalities.keySet(), BackfillSpec.CARDINALITY);
    return partitionColumns;
  }

  private Optional<PartitionColumn> partitionColumn(
      Field column, List<PartitionField> fields, boolean nullable) {
    long buckets =
        fields.stream()
            .filter(field -> field.transform() == Transform.BUCKET)
            .mapToLong(PartitionField::number)
            .findFirst()
            .orElse(1);
    Optional<PartitionField> unbounded =
        fields.stream()
            .filter(field -> field.transform() != Transform.BUCKET)
            .min(Comparator.comparing(PartitionField::transform));
    if (unbounded.isEmpty()) {
      return Optional.of(
          new PartitionColumn(column, buckets, List.of(), Optional.empty(), nullable));
    }
    boolean declared =
        cardinalities.containsKey(column.name()) && !values.containsKey(column.name());
    List<String> known = declared ? List.of() : knownValues(column);
    if (!known.isEmpty()) {
      return Optional.of(
          new PartitionColumn(column, known.size(), known, Optional.empty(), nullable));
    }
    Integer most =
        declared
            ? cardinalities.remove(column.name())
            : VALUES_BY_TIME_FIELD.get(column.format().replaceAll("(.)\\1", "$1"));
    if (most == null) {
      problems.error(
          "unknown-cardinality",
          spec.at(BackfillSpec.INTO),
          "one statement writes at most "
              + Backfill.MOST_PARTITIONS
              + " partitions, and nothing tells how many "
              + unbounded.get().text()
              + " makes",
          column.isTemporal() || column.format().startsWith("y")
              ? "Split on it with by: "
                  + column.name()
                  + ", or bound it with cardinality: {"
                  + column.name()
                  + ": 10}."
              : "List them with values: {"
                  + column.name()
                  + ": [a, b]}, or bound them with cardinality: {"
                  + column.name()
                  + ": 10}.");
      return Optional.empty();
    }
    return Optional.of(
        new PartitionColumn(
            column,
            most * (unbounded.get().transform() == Transform.IDENTITY ? 1 : buckets),
            List.of(),
            Optional.of(new Backfill.DeclaredCardinality(unbounded.get(), most)),
            nullable));
  }

  private List<String> knownValues(Field column) {
    List<Text> given = values.remove(column.name());
    if (given != null) {
      given.forEach(value -> check(value, column));
      return Text.values(given).stream().distinct().toList();
    }
    Stream<PartitionKey> keys =
        Stream.concat(
            tables.target().folders().find(column.name()).stream(),
            tables.sourceKey(column.name()).filter(key -> mappings.isCopy(key.name())).stream());
    return keys.flatMap(key -> key.projection().stream())
        .map(PartitionCounter::projected)
        .filter(list -> !list.isEmpty())
        .findFirst()
        .orElse(column.type() == DataType.Primitive.BOOLEAN ? List.of("false", "true") : List.of());
  }

  private static List<String> projected(PartitionKey.Projection projection) {
    return projection.match(
        dates -> List.of(),
        numbers -> numbers.values(TOO_MANY_VALUES),
        listed -> listed.values().stream().distinct().toList());
  }

  private void check(Text value, Field column) {
    String type = QueryTypes.inIceberg(column.type());
    String form =
        switch (type) {
          case "integer", "bigint" -> "-?\\d{1,19}";
          case "boolean" -> "true|false";
          case "date" -> "\\d{4}-\\d\\d-\\d\\d";
          default -> ".*";
        };
    if (!value.value().matches(form) || !Lines.isInert(value.value())) {
      problems.error(
          "invalid-value",
          value.at(),
          "\""
              + Lines.single(value.value())
              + "\" cannot be a value of the "
              + type
              + " column "
              + column.name(),
          "Correct it. NULL needs no entry.");
    }
  }

  private void refuseUnused(Set<String> names, Key<?> key) {
    for (String name : names) {
      problems.error(
          "conflicting-keys",
          spec.at(key),
          key.name() + " names \"" + name + "\", which is not a partition column that needs it",
          "Remove it. Days and buckets are counted already, and a column takes either values or cardinality.");
    }
  }
}
