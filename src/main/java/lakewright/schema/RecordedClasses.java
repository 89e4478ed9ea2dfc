package lakewright.schema;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.model.history.ObjectKind;
import lakewright.records.DatasetFacts;
import lakewright.records.DatasetFacts.ColumnLineage;
import lakewright.records.RecordFile;
import lakewright.records.RecordKind;
import lakewright.records.Records;
import lakewright.schema.ColumnFlows.Flow;

/**
 * What the records say of each column's classes, read against today's flows. The records of retired
 * datasets count too, because files and kept tables outlive their specs.
 */
final class RecordedClasses {
  private final Records records;
  private final ColumnFlows flows;
  private final Set<String> datasets;

  RecordedClasses(Records records, ColumnFlows flows, Set<String> datasets) {
    this.records = records;
    this.flows = flows;
    this.datasets = datasets;
  }

  Optional<DatasetFacts> facts(String dataset) {
    return records.find(RecordKind.DATASETS, dataset).flatMap(RecordFile::facts);
  }

  boolean belongedToOthers(String dataset) {
    return records
        .findOrEmpty(RecordKind.DATASETS, dataset)
        .timelines()
        .flatMap(table -> table.as(ObjectKind.GLUE_TABLE).stream())
        .anyMatch(table -> table.state().belongsToOthers());
  }

  Set<String> everInIcebergTable(String dataset) {
    return records
        .findOrEmpty(RecordKind.DATASETS, dataset)
        .timelines()
        .filter(table -> !table.isDropped())
        .flatMap(table -> table.as(ObjectKind.ICEBERG_TABLE).stream())
        .flatMap(table -> table.states().stream())
        .flatMap(state -> state.columns().keySet().stream())
        .collect(Collectors.toSet());
  }

  /** Those that the column had in the last run. */
  List<String> classes(ColumnId column) {
    return facts(column.dataset()).map(facts -> facts.pii().get(column.column())).orElse(List.of());
  }

  /** For every column that has ever had a class, also those that have left their dataset. */
  Map<ColumnId, HeldClasses> held() {
    Map<ColumnId, HeldClasses> held = new HashMap<>();
    for (String dataset : datasets) {
      facts(dataset).stream()
          .flatMap(facts -> Stream.of(facts.pii().keySet(), facts.piiLineage().keySet()))
          .flatMap(Set::stream)
          .map(name -> new ColumnId(dataset, name))
          .forEach(column -> held.computeIfAbsent(column, this::held));
    }
    return held;
  }

  private HeldClasses held(ColumnId column) {
    ColumnLineage lineage = lineage(column).orElseGet(() -> withoutLineage(column));
    Set<String> continuing = new HashSet<>();
    flows.into(column).forEach(flow -> recordedSource(flow).ifPresent(continuing::add));
    return new HeldClasses(Set.copyOf(lineage.own()), Set.copyOf(lineage.kept()))
        .keeping(
            lineage.from().entrySet().stream()
                .filter(source -> !continuing.contains(source.getKey()))
                .flatMap(source -> source.getValue().stream())
                .toList());
  }

  /** The classes that came by this flow in the last run. */
  List<String> passedBy(Flow flow) {
    return recordedSource(flow).isPresent() ? classes(flow.from()) : List.of();
  }

  /**
   * The name under which the target's record has this source. Empty if the flow is new, or if the
   * two records disagree, since the source then does not answer for what it once passed on.
   */
  private Optional<String> recordedSource(Flow flow) {
    Map<String, List<String>> from = lineage(flow.into()).map(ColumnLineage::from).orElse(Map.of());
    String dataset = flow.from().dataset();
    Stream<String> formerNames =
        records.findOrEmpty(RecordKind.DATASETS, dataset).formerNames().stream()
            .filter(name -> !datasets.contains(name));
    return Stream.concat(Stream.of(dataset), formerNames)
        .map(flow::label)
        .filter(source -> classes(flow.from()).equals(from.get(source)))
        .findFirst();
  }

  private Optional<ColumnLineage> lineage(ColumnId column) {
    return facts(column.dataset()).map(facts -> facts.piiLineage().get(column.column()));
  }

  /** Its classes are its own, except those that the record of the column it is like explains. */
  private ColumnLineage withoutLineage(ColumnId column) {
    List<String> borrowed =
        flows.into(column).stream()
            .filter(flow -> flow.kind() == ColumnFlows.Kind.LIKE)
            .flatMap(flow -> classes(flow.from()).stream())
            .toList();
    return ColumnLineage.ofOwn(
        classes(column).stream().filter(name -> !borrowed.contains(name)).toList());
  }
}
