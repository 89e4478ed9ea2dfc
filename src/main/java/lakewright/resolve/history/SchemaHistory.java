package lakewright.resolve.history;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.model.Column;
import lakewright.model.FileFormat;
import lakewright.naming.Names;
import lakewright.records.DatasetFacts;
import lakewright.records.RecordFile;
import lakewright.records.RecordKind;
import lakewright.records.Records;
import lakewright.resolve.schema.ColumnSettings;
import lakewright.resolve.schema.TableSchema;
import lakewright.resolve.schema.TableSchema.Slot;
import lakewright.resolve.schema.TableSchema.Use;
import lakewright.resolve.schema.Verdicts;
import lakewright.spec.ColumnSpec;
import lakewright.spec.DatasetSpec;
import lakewright.spec.Key;
import lakewright.spec.Section;
import lakewright.spec.Text;
import lakewright.types.DataType;
import lakewright.types.Widening;

/** Compares a dataset's schema with its record, for all environments at once. */
public final class SchemaHistory {
  /** The class of a new column beside PII, until the spec gives it another or none. */
  public static final String UNCLASSIFIED = "unclassified";

  private final TableSchema schema;
  private final Section spec;
  private final Diagnostics problems;
  private final Map<String, Column> columns = new LinkedHashMap<>();

  private SchemaHistory(TableSchema schema, Diagnostics problems) {
    this.schema = schema;
    this.spec = schema.spec();
    this.problems = problems;
    schema.stored().forEach(slot -> columns.put(slot.column().catalogName(), slot.column()));
  }

  /**
   * Updates the record, and returns the schema in its recorded order and with new columns hidden.
   */
  public static TableSchema follow(TableSchema schema, Records records, Diagnostics problems) {
    SchemaHistory history = new SchemaHistory(schema, problems);
    RecordFile record = records.findOrEmpty(RecordKind.DATASETS, schema.spec().name());
    // Only what is deployed somewhere can lose anything.
    boolean deployed =
        record.tracks().values().stream()
            .flatMap(List::stream)
            .anyMatch(track -> !track.isDropped());
    Optional<DatasetFacts> before = record.facts().filter(unused -> deployed);
    history.checkDropsAreGone();
    before.ifPresent(history::check);
    List<String> unclassified = before.map(history::unclassified).orElse(List.of());
    Map<String, DataType> types =
        history.types(before.map(facts -> facts.columns().keySet()).orElse(Set.of()));
    List<String> order = types.keySet().stream().filter(history.columns::containsKey).toList();
    TableSchema ordered =
        order.equals(List.copyOf(history.columns.keySet())) ? schema : schema.inOrder(order);
    TableSchema result =
        unclassified.isEmpty() ? ordered : ordered.withPii(history.hidden(unclassified));
    Map<String, List<String>> pii = pii(result, before.map(DatasetFacts::pii).orElse(Map.of()));
    records.put(
        record.withFacts(
            new DatasetFacts(schema.observed(), types, history.arrangement(), unclassified, pii)));
    return result;
  }

  /** A column that leaves the table keeps its classes, because older files keep its values. */
  private static Map<String, List<String>> pii(
      TableSchema schema, Map<String, List<String>> recorded) {
    Map<String, List<String>> pii = new TreeMap<>(recorded);
    schema
        .spec()
        .get(DatasetSpec.PURGED_COLUMNS)
        .forEach(name -> pii.remove(Names.fold(name.value())));
    for (Slot slot : schema.slots()) {
      if (!slot.column().pii().isEmpty()) {
        pii.put(slot.column().catalogName(), slot.column().pii());
      } else if (!pii.isEmpty()
          && (slot.use() != Use.SKIPPED || slot.settings().has(ColumnSpec.PII))) {
        pii.remove(slot.column().catalogName());
      }
    }
    return pii;
  }

  static void reportVanished(Section dataset, String column, Diagnostics problems) {
    if (!lists(dataset, DatasetSpec.DROP_COLUMNS, column)) {
      problems.error(
          "destructive-change",
          dataset.at(),
          "column \"" + column + "\" has left dataset \"" + dataset.name() + "\"",
          "To lose its values, list it under drop_columns. If it has a new name, give that column renamed_from. To keep it, give it its type and in_files: false.");
    }
  }

  static void reportNarrowed(
      Section dataset, String column, Position at, String from, String to, Diagnostics problems) {
    if (!lists(dataset, DatasetSpec.NARROW_COLUMNS, column)) {
      problems.error(
          "destructive-change",
          at,
          "column \""
              + column
              + "\" of \""
              + dataset.name()
              + "\" changes from "
              + from
              + " to "
              + to
              + ", which does not hold every former value",
          "Keep the former type or length in the column's settings, or accept the change by listing it under narrow_columns.");
    }
  }

  private static boolean lists(Section dataset, Key<List<Text>> key, String column) {
    return dataset.get(key).stream().anyMatch(name -> Names.fold(name.value()).equals(column));
  }

  /** A leftover entry would otherwise permit a later loss that nobody has looked at. */
  private void checkDropsAreGone() {
    for (Text name : spec.get(DatasetSpec.DROP_COLUMNS)) {
      if (columns.containsKey(Names.fold(name.value()))) {
        problems.error(
            "conflicting-keys",
            name.at(),
            "the dataset still has column \"" + name.value() + "\"",
            "To drop it, also give it skip: true. To keep it, remove it from this list.");
      }
    }
  }

  private void check(DatasetFacts before) {
    Map<String, Column> readable = new HashMap<>(columns);
    superseded().forEach(column -> readable.put(column.catalogName(), column));
    before
        .columns()
        .forEach(
            (name, type) -> {
              Column now = readable.get(name);
              if (now == null) {
                reportVanished(spec, name, problems);
              } else if (!Widening.isSafe(type, now.stored())) {
                reportNarrowed(
                    spec, name, now.at(), type.toString(), now.stored().toString(), problems);
              }
            });
    if (!before.arrangement().equals(arrangement())) {
      problems.error(
          "impossible-change",
          spec.at(),
          "the files of \""
              + spec.name()
              + "\" change from "
              + before.arrangement()
              + " to "
              + arrangement()
              + ", and one table cannot read both",
          "Declare a new dataset, and retire this one. If it was never applied, take the base branch's record or delete it.");
    }
    List<String> fields =
        before.columns().keySet().stream()
            .filter(
                name ->
                    schema.partitioning().keys().stream().noneMatch(key -> key.name().equals(name)))
            .toList();
    List<String> now = schema.slots().stream().map(slot -> slot.column().catalogName()).toList();
    if (spec.get(DatasetSpec.FORMAT) == FileFormat.CSV
        && !now.subList(0, Math.min(now.size(), fields.size()))
            .equals(fields.subList(0, Math.min(now.size(), fields.size())))) {
      problems.error(
          "impossible-change",
          spec.at(DatasetSpec.COLUMNS),
          "CSV is read by position, so older files of \""
              + spec.name()
              + "\" would put their values in other columns",
          "Add and drop columns only at the end, or declare a new dataset.");
    }
  }

  private List<String> unclassified(DatasetFacts before) {
    // A borrowed column is hidden by the dataset that it is borrowed from.
    boolean hasPii =
        spec.has(DatasetSpec.LIKE)
            ? spec.get(DatasetSpec.COLUMNS).values().stream()
                .anyMatch(column -> !ColumnSettings.classes(column.get(ColumnSpec.PII)).isEmpty())
            : schema.slots().stream().anyMatch(slot -> !slot.column().pii().isEmpty());
    List<Slot> waiting = new ArrayList<>();
    for (Slot slot :
        hasPii || !before.unclassified().isEmpty() ? schema.stored() : List.<Slot>of()) {
      Column column = slot.column();
      String name =
          before.columns().containsKey(column.catalogName())
              ? column.catalogName()
              : Names.fold(column.formerName());
      DataType known = before.columns().get(name);
      boolean isNew =
          known == null
              || (known.isNested() && !known.toString().equals(column.stored().toString()));
      if (!slot.settings().has(ColumnSpec.PII)
          && column.pii().isEmpty()
          && (before.unclassified().contains(name) || (isNew && hasPii))) {
        waiting.add(slot);
      }
    }
    if (!waiting.isEmpty()) {
      problems.warning(
          "unclassified-column",
          spec.at(),
          "\""
              + spec.name()
              + "\" holds PII, so readers who are not cleared for all of it cannot see the new "
              + Verdicts.named(waiting),
          ColumnSettings.line(waiting.get(0).column().name(), "pii: false")
              + ", or name its class.");
    }
    return waiting.stream().map(slot -> slot.column().catalogName()).toList();
  }

  private Map<String, List<String>> hidden(List<String> unclassified) {
    Map<String, List<String>> classes = new HashMap<>();
    for (String name : unclassified) {
      classes.put(name, List.of(UNCLASSIFIED));
      classes.put(
          Names.fold(Objects.requireNonNull(columns.get(name)).formerName()),
          List.of(UNCLASSIFIED));
    }
    return classes;
  }

  /** Known columns keep their places and new ones follow, as they do in a table that is altered. */
  private Map<String, DataType> types(Set<String> recorded) {
    Map<String, Column> byFormerName = new HashMap<>();
    columns.values().stream()
        .filter(
            column -> !column.formerName().isEmpty() && !recorded.contains(column.catalogName()))
        .forEach(column -> byFormerName.put(Names.fold(column.formerName()), column));
    Map<String, DataType> types = new LinkedHashMap<>();
    for (String name : recorded) {
      Column column = byFormerName.getOrDefault(name, columns.get(name));
      if (column != null) {
        types.put(column.catalogName(), column.stored());
      }
    }
    columns.forEach((name, column) -> types.putIfAbsent(name, column.stored()));
    // Last, so that a second run finds the order that the first one left.
    superseded().forEach(column -> types.put(column.catalogName(), column.stored()));
    return types;
  }

  private List<Column> superseded() {
    return schema.slots().stream()
        .filter(slot -> slot.use() == Use.SUPERSEDED)
        .map(Slot::column)
        .toList();
  }

  private String arrangement() {
    String folders = schema.partitioning().isEmpty() ? "" : " in " + schema.partitioning().layout();
    return Names.of(spec.get(DatasetSpec.FORMAT)) + folders;
  }
}
