package lakewright.jobs.backfill;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import lakewright.diagnostic.Diagnostics;
import lakewright.model.Backfill.ColumnMapping;
import lakewright.model.Backfill.Field;
import lakewright.model.Backfill.Grain;
import lakewright.model.Backfill.TimeColumns;
import lakewright.model.IcebergTable.PartitionField;
import lakewright.model.IcebergTable.Transform;
import lakewright.model.PartitionKey;
import lakewright.naming.FolderValues;
import lakewright.spec.BackfillSpec;
import lakewright.spec.Section;
import lakewright.spec.Text;
import lakewright.types.DataType;

/** Chooses the target's columns that tell which day a row belongs to. */
final class TimeColumnChoice {
  private final SourceAndTarget tables;
  private final ColumnMappings mappings;

  /** Each way in which the target is partitioned by time. */
  private final List<TimeColumns> partitioned = new ArrayList<>();

  private final Optional<TimeColumns> chosen;

  TimeColumnChoice(
      Section spec, SourceAndTarget tables, ColumnMappings mappings, Diagnostics problems) {
    this.tables = tables;
    this.mappings = mappings;
    TimeColumns.of(tables.target().folders().timeKeys()).ifPresent(partitioned::add);
    if (tables.target().isIceberg()) {
      tables.target().partitions().forEach(field -> ofField(field).ifPresent(partitioned::add));
    }
    if (tables.target().folders().timeKeys().isEmpty()) {
      copiedKeys(
              name ->
                  tables.target().partitions().stream()
                      .anyMatch(
                          field ->
                              field.transform() == Transform.IDENTITY
                                  && field.column().catalogName().equals(name)))
          .ifPresent(partitioned::add);
    }
    // Finest first: limiting the days of a column also limits its months.
    partitioned.sort(Comparator.comparing(TimeColumns::grain).reversed());
    boolean ranged = spec.has(BackfillSpec.RANGE) || spec.has(BackfillSpec.WINDOW);
    this.chosen =
        spec.has(BackfillSpec.BY)
            ? named(spec.get(BackfillSpec.BY), problems)
            : partitioned.stream()
                .findFirst()
                .or(
                    () ->
                        ranged
                            ? copiedKeys(name -> true).map(TimeColumnChoice::daily)
                            : Optional.empty());
  }

  Optional<TimeColumns> chosen() {
    return chosen;
  }

  /** The span of time in one partition, if the chosen columns partition the target. */
  Optional<Grain> partitionGrain() {
    return chosen.filter(partitioned::contains).map(TimeColumns::grain);
  }

  /** Whether a batch's days limit the values of this partition field. */
  boolean isLimitedByDays(PartitionField field) {
    boolean ours =
        partitionGrain().isPresent()
            && chosen.orElseThrow().names().contains(field.column().catalogName());
    return ours
        && !field.transform().takesNumber()
        && (field.transform().tellsTime()
            || !tables.field(field.column()).isTemporal()
            || ofField(field).isPresent());
  }

  boolean sourceTellsTime() {
    return !tables.sourceTimeKeys().isEmpty();
  }

  /** The source's time keys, if the target has them all as columns. */
  Optional<TimeColumns> sourceTimeInTarget() {
    return copiedKeys(name -> true)
        .filter(time -> time.fields().size() == tables.sourceTimeKeys().size());
  }

  /** Whether the chosen columns are copies of the source's time keys. */
  boolean isSourceTime() {
    List<String> keys = tables.sourceTimeKeys();
    List<ColumnMapping> used = chosen.orElseThrow().names().stream().map(mappings::of).toList();
    List<String> read =
        used.stream().flatMap(mapping -> mapping.reads().stream()).distinct().toList();
    return used.stream().allMatch(mapping -> mapping.expression().isEmpty())
        && read.size() <= keys.size()
        && read.equals(keys.subList(0, read.size()));
  }

  private Optional<TimeColumns> named(Text name, Diagnostics problems) {
    Optional<Field> field = mappings.column(name, problems);
    if (field.isEmpty()) {
      return Optional.empty();
    }
    String by = field.get().name();
    Optional<TimeColumns> time =
        partitioned.stream()
            .filter(each -> each.names().contains(by))
            .findFirst()
            .or(
                () ->
                    partitioned.stream().filter(each -> follows(each, mappings.of(by))).findFirst())
            .or(
                () ->
                    field
                        .filter(Field::isTemporal)
                        .map(column -> new TimeColumns(List.of(column), Grain.DAY)))
            .or(
                () ->
                    copiedKeys(key -> true)
                        .filter(keys -> keys.names().contains(by))
                        .map(TimeColumnChoice::daily));
    if (time.isEmpty()) {
      problems.error(
          "unsupported-type",
          name.at(),
          "\"" + by + "\" is " + field.get().type() + ", so it tells no day",
          "Name a date or timestamp column, or a time partition key; select can fill one.");
    }
    return time;
  }

  /** Whether the partitions are computed from the same columns as the named one. */
  private boolean follows(TimeColumns time, ColumnMapping by) {
    return by.target().isTemporal()
        && time.names().stream().allMatch(name -> mappings.of(name).reads().equals(by.reads()));
  }

  private Optional<TimeColumns> ofField(PartitionField field) {
    Field column = tables.field(field.column());
    if (field.transform().tellsTime()) {
      return Optional.of(new TimeColumns(List.of(column), Grain.valueOf(field.transform().name())));
    }
    return field.transform() == Transform.IDENTITY && column.type() == DataType.Primitive.DATE
        ? Optional.of(new TimeColumns(List.of(column), Grain.DAY))
        : Optional.empty();
  }

  /** The source's time keys, from the year down, as far as the target has them as columns. */
  private Optional<TimeColumns> copiedKeys(Predicate<String> wanted) {
    List<PartitionKey> keys =
        tables.source().partitioning().timeKeys().stream()
            .takeWhile(
                key ->
                    mappings.isCopy(key.name())
                        && !mappings.of(key.name()).formatsTime()
                        && wanted.test(key.name()))
            .toList();
    return TimeColumns.of(keys)
        .map(
            time ->
                new TimeColumns(time.fields().stream().map(this::inTarget).toList(), time.grain()));
  }

  private Field inTarget(Field key) {
    Field column = mappings.of(key.name()).target();
    return new Field(
        column.name(),
        column.type(),
        column.type() == DataType.Primitive.DATE ? FolderValues.ISO_DATE : key.format());
  }

  /** Hours matter only to partitions, so a target that has none by time is filled by days. */
  private static TimeColumns daily(TimeColumns time) {
    return time.grain() == Grain.HOUR ? new TimeColumns(time.fields(), Grain.DAY) : time;
  }
}
