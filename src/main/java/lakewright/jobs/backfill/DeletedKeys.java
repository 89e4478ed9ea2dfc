package lakewright.jobs.backfill;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import lakewright.catalog.iceberg.IcebergResolver;
import lakewright.environment.NameClaims;
import lakewright.environment.Scope;
import lakewright.model.Backfill;
import lakewright.model.Catalog;
import lakewright.model.Column;
import lakewright.model.IcebergTable;
import lakewright.model.S3Url;
import lakewright.naming.Names;
import lakewright.spec.DatasetSpec;
import lakewright.types.DataType;

/**
 * Gives merges a table beside their target, in which deletes outlast the source's files. It is not
 * in the catalog, so no reader, view or writer can name it.
 */
final class DeletedKeys {
  private static final int MOST_NAME_BYTES = 255;

  private DeletedKeys() {}

  /** The merges into one target share a table, so each respects the deletes of the others. */
  static List<Backfill> addTo(
      List<Backfill> backfills, Scope scope, Catalog catalog, NameClaims names) {
    Map<String, Set<String>> columnsByTarget = new TreeMap<>();
    Map<String, Set<String>> arrivalPii = new HashMap<>();
    for (Backfill backfill : backfills) {
      if (needsThem(backfill)) {
        Set<String> pii = arrivalPii.computeIfAbsent(backfill.into(), unused -> new TreeSet<>());
        backfill.from().partitioning().timeKeys().forEach(key -> pii.addAll(key.column().pii()));
        columnsByTarget
            .computeIfAbsent(backfill.into(), unused -> new TreeSet<>())
            .addAll(backfill.merge().orElseThrow().placing());
      }
    }
    Map<String, IcebergTable> tables = new HashMap<>();
    columnsByTarget.forEach(
        (into, columns) -> {
          IcebergTable table =
              beside(
                  catalog.icebergTables().named(into),
                  columns,
                  List.copyOf(Objects.requireNonNull(arrivalPii.get(into))));
          if (IcebergResolver.claimName(table, names) && hasOwnFolder(table, scope, catalog)) {
            tables.put(into, table);
          }
        });
    return backfills.stream()
        .map(
            backfill ->
                Optional.ofNullable(tables.get(backfill.into()))
                    .filter(unused -> needsThem(backfill))
                    .map(backfill::remembering)
                    .orElse(backfill))
        .toList();
  }

  /** Without an order of rows there is no older one to keep out. */
  private static boolean needsThem(Backfill backfill) {
    boolean arrives =
        Backfill.TimeColumns.of(backfill.from().partitioning().timeKeys()).isPresent();
    return backfill
        .merge()
        .filter(
            merge ->
                (merge.deletes().isPresent() && (arrives || !merge.latestBy().isEmpty()))
                    || (arrives && merge.guardsUndated()))
        .isPresent();
  }

  /** Its last column is the time of the source's partition, and has that key's classes. */
  private static IcebergTable beside(
      IcebergTable target, Set<String> placing, List<String> arrivalPii) {
    List<Column> columns = new ArrayList<>();
    for (Column column : target.columns()) {
      if (placing.contains(column.catalogName())) {
        columns.add(
            new Column(
                column.name(),
                column.type(),
                column.stored(),
                column.length(),
                false,
                column.pii(),
                "",
                column.formerName(),
                column.at()));
      }
    }
    DataType time = new DataType.Timestamp(DataType.Unit.MICROS, false);
    columns.add(
        new Column(
            Names.unused("arrival", placing),
            time,
            time,
            0,
            false,
            arrivalPii,
            "",
            "",
            target.origin().at()));
    return new IcebergTable(
        target.origin(),
        target.namespace(),
        Names.shorten(target.table(), MOST_NAME_BYTES - IcebergTable.DELETED_KEYS.length(), '_')
            + IcebergTable.DELETED_KEYS,
        target
            .location()
            .map(
                url ->
                    new S3Url(
                        url.bucket(),
                        url.prefix().replaceFirst("/$", IcebergTable.DELETED_KEYS + "/"))),
        List.copyOf(columns),
        List.of(),
        List.of(),
        "The keys deleted from "
            + target.table()
            + ", kept so that an older row cannot bring one back.",
        new IcebergTable.Compaction(
            target.compaction().enabled(),
            IcebergTable.Strategy.AUTO,
            target.compaction().targetMegabytes()),
        target.snapshots(),
        target.orphanAge());
  }

  /** A folder that held this one would hold the target's too, which is refused already. */
  private static boolean hasOwnFolder(IcebergTable table, Scope scope, Catalog catalog) {
    S3Url folder = table.location().orElse(null);
    if (folder == null
        || catalog.inBuckets().stream()
            .noneMatch(other -> folder.contains(other.folder().orElseThrow()))) {
      return true;
    }
    scope
        .problems()
        .error(
            "overlapping-locations",
            scope.dataset(table.name()).at(DatasetSpec.LOCATION),
            "merges into \""
                + table.name()
                + "\" keep its deleted keys in "
                + folder
                + ", which holds a dataset",
            "Put the table in a folder below the bucket's root, and leave the same name with "
                + IcebergTable.DELETED_KEYS
                + " free.");
    return false;
  }
}
