package lakewright.model;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import lakewright.naming.Names;
import lakewright.types.IcebergDdl;

/**
 * An Iceberg table, in S3 Tables or in an ordinary bucket. Its columns have their stored types.
 *
 * @param namespace one of a table bucket, or else a Glue database
 * @param location its folder in an ordinary bucket; empty in S3 Tables, which chooses its own
 * @param orphanAge at which a file in that folder that the table does not list is deleted, if ever
 */
public record IcebergTable(
    Origin origin,
    CatalogDatabase namespace,
    String table,
    Optional<S3Url> location,
    List<Column> columns,
    List<PartitionField> partitionFields,
    List<SortField> sortFields,
    String comment,
    Compaction compaction,
    Snapshots snapshots,
    Optional<Duration> orphanAge)
    implements Table {

  /** What the name ends in of the table in which merges keep the deleted keys of another. */
  public static final String DELETED_KEYS = "__deleted";

  /** What turns a column's value into its partition. */
  public enum Transform {
    IDENTITY,
    YEAR,
    MONTH,
    DAY,
    HOUR,
    BUCKET,
    TRUNCATE;

    public boolean tellsTime() {
      return this == YEAR || this == MONTH || this == DAY || this == HOUR;
    }

    public boolean takesNumber() {
      return this == BUCKET || this == TRUNCATE;
    }
  }

  /**
   * One level of partitioning.
   *
   * @param number of buckets, or the width to truncate to; else 0
   */
  public record PartitionField(Column column, Transform transform, int number) {
    /** The name that Iceberg's own library would give it. */
    public String name() {
      return column.catalogName()
          + switch (transform) {
            case IDENTITY -> "";
            case TRUNCATE -> "_trunc";
            default -> "_" + Names.of(transform);
          };
    }

    /** As the spec would write it. Committed records hold this text, so it cannot change. */
    public String text() {
      String arguments = (transform.takesNumber() ? number + ", " : "") + column.catalogName();
      return transform == Transform.IDENTITY
          ? arguments
          : Names.of(transform) + "(" + arguments + ")";
    }
  }

  /** One column of the sort order. */
  public record SortField(Column column, boolean descending, boolean nullsFirst) {
    /** As the spec would write it. Committed records hold this text, so it cannot change. */
    public String text() {
      String nulls = nullsFirst ? " nulls first" : " nulls last";
      return column.catalogName()
          + (descending ? " desc" : "")
          + (nullsFirst == descending ? nulls : "");
    }
  }

  /** How compaction arranges rows. */
  public enum Strategy {
    AUTO,
    BINPACK,
    SORT,
    Z_ORDER
  }

  /** How small files are joined. */
  public record Compaction(boolean enabled, Strategy strategy, int targetMegabytes) {}

  /** Snapshots older than the age expire, as long as the given number stay. */
  public record Snapshots(boolean expire, int keep, Duration maxAge) {}

  @Override
  public String schema() {
    return namespace.name();
  }

  @Override
  public List<Column> allColumns() {
    return columns;
  }

  public boolean inS3Tables() {
    return namespace.isNamespace();
  }

  /**
   * What loads and backfills read: a Glue table whose partitions need no registering. Empty in S3
   * Tables.
   */
  public Optional<LakeTable> asSource() {
    return location.map(
        folder ->
            new LakeTable(
                origin,
                schema(),
                table,
                folder,
                FileFormat.ICEBERG,
                new LakeTable.Storage("", "", "", Map.of()),
                columns.stream()
                    .map(
                        column ->
                            new LakeTable.CatalogColumn(
                                column.asStored(), IcebergDdl.spelled(column.stored())))
                    .toList(),
                Partitioning.NONE,
                comment,
                Map.of(),
                Decoding.NONE,
                Optional.empty()));
  }

  /** The key of the role that Glue assumes to maintain a database's tables. */
  public static String maintainer(CatalogDatabase database) {
    return Names.shorten("maintenance-" + database.name(), 100, '-');
  }

  /** Each as the spec would write it, such as "day(ordered_at)". */
  public List<String> partitionBy() {
    return partitionFields.stream().map(PartitionField::text).toList();
  }

  public List<String> sortBy() {
    return sortFields.stream().map(SortField::text).toList();
  }

  /** How long every snapshot is sure to stay. */
  public Duration snapshotMaxAge() {
    return snapshots.expire() ? snapshots.maxAge() : ChronoUnit.MILLENNIA.getDuration();
  }

  @Override
  public <R> R match(
      Function<LakeTable, R> files,
      Function<IcebergTable, R> iceberg,
      Function<NativeTable, R> inRedshift) {
    return iceberg.apply(this);
  }
}
