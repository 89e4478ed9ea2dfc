package lakewright.resolve.history;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lakewright.diagnostic.Diagnostics;
import lakewright.model.Column;
import lakewright.model.FileFormat;
import lakewright.naming.Names;
import lakewright.records.DatasetFacts;
import lakewright.records.RecordFile;
import lakewright.records.RecordKind;
import lakewright.records.Records;
import lakewright.resolve.schema.TableSchema;
import lakewright.resolve.schema.TableSchema.Slot;
import lakewright.resolve.schema.TableSchema.Use;
import lakewright.spec.DatasetSpec;
import lakewright.spec.Section;
import lakewright.spec.Text;
import lakewright.types.DataType;
import lakewright.types.Widening;

/** Compares a dataset's schema with its record, for all environments at once. */
public final class SchemaHistory {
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
    List<String> unclassified =
        before.map(facts -> PiiHistory.unclassified(schema, facts, problems)).orElse(List.of());
    Map<String, DataType> types =
        history.types(before.map(facts -> facts.columns().keySet()).orElse(Set.of()));
    List<String> order = types.keySet().stream().filter(history.columns::containsKey).toList();
    TableSchema ordered =
        order.equals(List.copyOf(history.columns.keySet())) ? schema : schema.inOrder(order);
    TableSchema result =
        unclassified.isEmpty() ? ordered : PiiHistory.hiding(ordered, unclassified);
    Map<String, List<String>> pii =
        PiiHistory.classes(result, before.map(DatasetFacts::pii).orElse(Map.of()));
    records.put(
        record.withFacts(
            new DatasetFacts(schema.observed(), types, history.arrangement(), unclassified, pii)));
    return result;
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
                ColumnLosses.reportVanished(spec, name, problems);
              } else if (!Widening.isSafe(type, now.stored())) {
                ColumnLosses.reportNarrowed(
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
    if (spec.get(DatasetSpec.FORMAT) == FileFormat.CSV) {
      checkFieldOrder(before);
    }
  }

  private void checkFieldOrder(DatasetFacts before) {
    List<String> fields =
        before.columns().keySet().stream()
            .filter(
                name ->
                    schema.partitioning().keys().stream().noneMatch(key -> key.name().equals(name)))
            .toList();
    List<String> now = schema.slots().stream().map(slot -> slot.column().catalogName()).toList();
    int shared = Math.min(now.size(), fields.size());
    if (!now.subList(0, shared).equals(fields.subList(0, shared))) {
      problems.error(
          "impossible-change",
          spec.at(DatasetSpec.COLUMNS),
          "CSV is read by position, so older files of \""
              + spec.name()
              + "\" would put their values in other columns",
          "Add and drop columns only at the end, or declare a new dataset.");
    }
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
