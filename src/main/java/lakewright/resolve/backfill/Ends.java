package lakewright.resolve.backfill;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lakewright.model.Backfill;
import lakewright.model.Column;
import lakewright.model.FileFormat;
import lakewright.model.IcebergTable;
import lakewright.model.LakeTable;
import lakewright.model.Load;
import lakewright.model.PartitionKey;
import lakewright.model.Partitioning;
import lakewright.model.Registration;
import lakewright.model.Skipped;
import lakewright.naming.Names;
import lakewright.resolve.draft.Draft;
import lakewright.resolve.draft.References;
import lakewright.spec.BackfillSpec;
import lakewright.spec.EntryKind;
import lakewright.spec.IcebergSpec;
import lakewright.spec.Key;
import lakewright.spec.Section;
import lakewright.spec.Text;

/**
 * The two tables of a backfill, once it is known that Athena can read the one and write the other.
 *
 * @param columns those of the target that are written, partition keys last
 */
record Ends(
    LakeTable source,
    Section sourceSpec,
    String into,
    Backfill.Target target,
    List<Column> columns) {

  static Optional<Ends> resolve(Draft draft, Section spec) {
    Optional<Section> from = dataset(draft, spec, BackfillSpec.FROM);
    Optional<Section> into = dataset(draft, spec, BackfillSpec.INTO);
    if (from.isEmpty() || into.isEmpty()) {
      return Optional.empty();
    }
    String name = into.get().name();
    if (from.get().has(IcebergSpec.S3_TABLE) || from.get().name().equals(name)) {
      draft.problems.error(
          "unreadable-source",
          spec.at(BackfillSpec.FROM),
          "\""
              + from.get().name()
              + "\" is "
              + (from.get().name().equals(name) ? "also the target" : "an Iceberg table"),
          "Name another dataset of Parquet, CSV or JSON files.");
      return Optional.empty();
    }
    LakeTable source = draft.lakeTables.get(from.get().name());
    if (source == null) {
      return Optional.empty();
    }
    checkSource(draft, source, spec);
    IcebergTable iceberg = draft.icebergTables.get(name);
    if (iceberg != null) {
      Backfill.Target target =
          new Backfill.Target(
              iceberg.namespace().catalog(),
              iceberg.namespace().name(),
              iceberg.table(),
              Optional.empty(),
              iceberg.partitionFields());
      return Optional.of(new Ends(source, from.get(), name, target, iceberg.columns()));
    }
    return Optional.ofNullable(draft.lakeTables.get(name))
        .filter(files -> isWritable(draft, files, spec))
        .map(files -> new Ends(source, from.get(), name, target(files), current(files)));
  }

  /** A column of the target as queries see it. */
  Backfill.Field field(Column column) {
    return target.folders().keys().stream()
        .filter(key -> key.name().equals(column.catalogName()))
        .findFirst()
        .map(Backfill.Field::of)
        .orElseGet(
            () ->
                new Backfill.Field(
                    column.catalogName(),
                    target.isIceberg() ? column.stored() : column.type(),
                    ""));
  }

  Optional<PartitionKey> sourceKey(String name) {
    return source.partitioning().keys().stream().filter(key -> key.name().equals(name)).findFirst();
  }

  private static Optional<Section> dataset(Draft draft, Section spec, Key<Text> key) {
    Optional<Section> dataset =
        References.find(draft.specs, spec.get(key), draft.problems, EntryKind.DATASETS);
    if (dataset.isPresent() && !draft.includes(dataset.get())) {
      draft.skipped.add(
          new Skipped(
              spec.name(), "the backfill", dataset.get().name() + " is not in this environment"));
      return Optional.empty();
    }
    return dataset;
  }

  /** A batch may need any partition, so Athena must be able to find them all. */
  private static void checkSource(Draft draft, LakeTable source, Section spec) {
    Registration registration = draft.registrations.get(source.name());
    boolean found =
        source.partitioning().isEmpty()
            || source.partitioning().isProjected()
            || (registration != null && !registration.daily());
    if (!found) {
      draft.problems.error(
          "unreadable-source",
          spec.at(BackfillSpec.FROM),
          "Athena cannot discover the partitions of \""
              + source.name()
              + "\", so rows would be missed",
          "Give each of its partition keys a range or values, such as range: [2026-01-01, NOW].");
    }
  }

  private static boolean isWritable(Draft draft, LakeTable files, Section spec) {
    Partitioning folders = files.partitioning();
    Load load = draft.loads.get(files.name());
    if (files.format() != FileFormat.PARQUET) {
      return refuse(
          draft,
          spec,
          "is " + Names.of(files.format()) + ", and backfills write Parquet",
          "Name a Parquet or Iceberg dataset.");
    }
    if (!folders.isEmpty()
        && (!folders.isHiveStyle()
            || folders.keys().stream().anyMatch(key -> key.format().contains("/")))) {
      return refuse(
          draft,
          spec,
          "has a layout of its own, and Athena writes one key=value folder for each key",
          "Remove the target's layout, and any / from its keys' formats.");
    }
    for (PartitionKey key : folders.keys()) {
      if (!key.column().type().isText()
          && key.projection().orElse(null) instanceof PartitionKey.Numbers numbers
          && numbers.digits() > 0) {
        return refuse(
            draft,
            spec,
            "projects "
                + key.name()
                + " with leading zeros, and Athena writes numbers without them",
            "Give that key type: string, or digits: 1.");
      }
    }
    if (load != null && load.route() instanceof Load.Copy) {
      return refuse(
          draft,
          spec,
          "is loaded by position, and Athena's files need not be laid out like its sample",
          "Add via: external under its redshift.");
    }
    return true;
  }

  private static boolean refuse(Draft draft, Section spec, String problem, String remedy) {
    draft.problems.error(
        "unwritable-target",
        spec.at(BackfillSpec.INTO),
        "\"" + spec.textOrEmpty(BackfillSpec.INTO) + "\" " + problem,
        remedy);
    return false;
  }

  private static Backfill.Target target(LakeTable files) {
    List<IcebergTable.PartitionField> keys =
        files.partitioning().keys().stream()
            .map(
                key ->
                    new IcebergTable.PartitionField(
                        key.column(), IcebergTable.Transform.IDENTITY, 0))
            .toList();
    return new Backfill.Target("", files.database(), files.table(), Optional.of(files), keys);
  }

  /** Without the former names of renamed columns, which only older files fill. */
  private static List<Column> current(LakeTable files) {
    Set<String> former =
        files.allColumns().stream()
            .map(column -> Names.fold(column.formerName()))
            .collect(Collectors.toSet());
    return files.allColumns().stream()
        .filter(column -> !former.contains(column.catalogName()))
        .toList();
  }
}
