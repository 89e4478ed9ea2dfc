package lakewright.records;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import lakewright.model.history.IcebergTableState;
import lakewright.model.history.ObjectKind;
import lakewright.model.history.State;
import lakewright.model.history.Timeline;
import lakewright.sample.Observed;

/**
 * One record.
 *
 * @param formerNames those that a dataset or an environment had before, oldest first
 * @param spentPermissions the lines of a dataset's spec that have accepted a loss already
 * @param objects by environment
 */
public record RecordFile(
    RecordKind kind,
    String name,
    List<String> formerNames,
    List<String> spentPermissions,
    Optional<DatasetFacts> facts,
    SortedMap<String, List<RecordedObject<?>>> objects) {

  public static RecordFile empty(RecordKind kind, String name) {
    return new RecordFile(kind, name, List.of(), List.of(), Optional.empty(), new TreeMap<>());
  }

  public Optional<Observed> files() {
    return facts.flatMap(DatasetFacts::files);
  }

  public List<RecordedObject<?>> objectsIn(String environment) {
    return objects.getOrDefault(environment, List.of());
  }

  /** In every environment. */
  public Stream<Timeline<?>> timelines() {
    return objects.values().stream().flatMap(List::stream).map(RecordedObject::timeline);
  }

  /** An environment's objects of a kind, the dropped ones included. */
  public <S extends State> List<RecordedObject<S>> all(String environment, ObjectKind<S> wanted) {
    List<RecordedObject<S>> all = new ArrayList<>();
    objectsIn(environment).forEach(object -> object.as(wanted).ifPresent(all::add));
    return all;
  }

  /** The object of a kind that the environment has now or has kept. */
  public <S extends State> Optional<RecordedObject<S>> find(
      String environment, ObjectKind<S> wanted) {
    return all(environment, wanted).stream()
        .filter(object -> !object.timeline().isDropped())
        .findFirst();
  }

  /** The columns that have a PII class, those that have left the dataset included. */
  public Set<String> piiColumns() {
    return facts.map(known -> known.pii().keySet()).orElse(Set.of());
  }

  public RecordFile withFacts(DatasetFacts known) {
    return new RecordFile(kind, name, formerNames, spentPermissions, Optional.of(known), objects);
  }

  /** What was generated stays as it was, so that the next generate still judges the change. */
  public RecordFile withFiles(Observed files) {
    return withFacts(
        facts.map(known -> known.withFiles(files)).orElseGet(() -> DatasetFacts.ofFiles(files)));
  }

  public RecordFile withObjects(String environment, List<? extends RecordedObject<?>> now) {
    SortedMap<String, List<RecordedObject<?>>> all = new TreeMap<>(objects);
    all.put(environment, List.copyOf(now));
    all.values().removeIf(List::isEmpty);
    return new RecordFile(kind, name, formerNames, spentPermissions, facts, all);
  }

  public RecordFile withSpentPermissions(List<String> spent) {
    return new RecordFile(kind, name, formerNames, spent, facts, objects);
  }

  public RecordFile withEnvironmentRenamed(String former, String environment) {
    return objects.containsKey(former)
        ? withObjects(environment, objectsIn(former)).withObjects(former, List.of())
        : this;
  }

  public RecordFile renamedTo(String newName) {
    List<String> names =
        Stream.concat(formerNames.stream(), Stream.of(name))
            .filter(former -> !former.equals(newName))
            .toList();
    return new RecordFile(kind, newName, names, spentPermissions, facts, objects);
  }

  /** Empty unless some environment has the dataset's rows or files: only then can it lose any. */
  public Optional<DatasetFacts> deployedFacts() {
    return facts.filter(
        known ->
            timelines()
                .anyMatch(
                    timeline ->
                        !timeline.isDropped() || timeline.kind().equals(ObjectKind.GLUE_TABLE)));
  }

  /** Its Iceberg tables, those of deleted keys included. */
  public List<RecordedObject<IcebergTableState>> inIceberg(String environment) {
    return ObjectKind.IN_ICEBERG.stream().flatMap(kind -> all(environment, kind).stream()).toList();
  }
}
