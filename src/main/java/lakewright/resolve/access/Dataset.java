package lakewright.resolve.access;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import lakewright.model.CatalogDatabase;
import lakewright.model.Column;
import lakewright.model.Environment;
import lakewright.model.IcebergTable;
import lakewright.model.LakeTable;
import lakewright.model.PartitionKey;
import lakewright.resolve.draft.Draft;
import lakewright.resolve.iam.Entitlements;

/**
 * A lake or Iceberg table, as readers see it.
 *
 * @param keys the columns whose values show in the table's partitions
 * @param entitle lets a principal read the given include list
 */
record Dataset(
    String name,
    CatalogDatabase database,
    String table,
    List<Column> columns,
    List<Column> keys,
    BiConsumer<Entitlements, List<String>> entitle) {

  static Optional<Dataset> find(Draft draft, String name) {
    LakeTable lake = draft.lakeTables.get(name);
    if (lake != null) {
      return Optional.of(
          new Dataset(
              name,
              CatalogDatabase.of(draft.environment, lake.database()),
              lake.table(),
              lake.allColumns(),
              lake.partitioning().keys().stream().map(PartitionKey::column).toList(),
              (role, columns) -> role.read(lake, columns)));
    }
    return Optional.ofNullable(draft.icebergTables.get(name))
        .map(
            iceberg ->
                new Dataset(
                    name,
                    iceberg.namespace(),
                    iceberg.table(),
                    iceberg.columns(),
                    iceberg.partitionFields().stream()
                        .map(IcebergTable.PartitionField::column)
                        .toList(),
                    (role, columns) -> role.read(iceberg, columns)));
  }

  String athenaName() {
    String catalog =
        database.isNamespace() ? "s3tablescatalog/" + database.tableBucket() + "." : "";
    return catalog + database.name() + "." + table;
  }

  Optional<String> hiddenKey(Visible visible) {
    return keys.stream().map(Column::catalogName).filter(visible.hidden()::contains).findFirst();
  }

  /** Why no route through the lake can hide what the reader must not see, if none can. */
  Optional<String> obstacle(Visible visible, Environment environment) {
    if (visible.hidden().isEmpty()) {
      return Optional.empty();
    }
    if (visible.shown().isEmpty()) {
      return Optional.of("every column is PII");
    }
    return hiddenKey(visible)
        .map(
            key -> "the table is partitioned by the PII column " + key + ", which nothing can hide")
        .or(
            () ->
                environment.usesLakeFormation()
                    ? Optional.empty()
                    : Optional.of(
                        "IAM grants whole files, and these hold the PII column "
                            + visible.hidden().get(0)));
  }
}
