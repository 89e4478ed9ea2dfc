package lakewright.model;

import java.util.List;

/**
 * An Iceberg table in S3 Tables. Its columns have their stored types.
 *
 * @param partitionBy each as the spec would write it, such as "day(ordered_at)"
 */
public record IcebergTable(
    Origin origin,
    CatalogDatabase namespace,
    String table,
    List<Column> columns,
    List<String> partitionBy,
    List<String> sortBy) {
  public String name() {
    return origin.name();
  }
}
