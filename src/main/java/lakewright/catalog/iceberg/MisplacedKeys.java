package lakewright.catalog.iceberg;

import java.util.HashMap;
import java.util.Map;
import lakewright.diagnostic.Diagnostics;
import lakewright.spec.DatasetSpec;
import lakewright.spec.IcebergSpec;
import lakewright.spec.Key;
import lakewright.spec.Section;

/** Reports the keys of a dataset that are meant for another kind, each with what to do instead. */
final class MisplacedKeys {
  private static final Map<Key<?>, String> FOR_FILES =
      Map.of(
          DatasetSpec.CSV, "Remove it: an Iceberg table stores Parquet.",
          DatasetSpec.PARTITIONS,
              "Use partition_by. The type of a sample's folder key goes under columns.",
          DatasetSpec.LAYOUT, "Use partition_by: Iceberg chooses the folders.",
          DatasetSpec.IMPORT,
              "Remove it: Terraform would erase the pointer to the table's data. To read a table that exists, write managed: false.",
          DatasetSpec.MOVED_FROM,
              "Remove it: an Iceberg table cannot move. Declare a new dataset and backfill it.");

  private static final Map<Key<?>, String> FOR_BUCKETS =
      Map.of(
          DatasetSpec.DATABASE, "Remove it: the namespace is the database.",
          DatasetSpec.LOCATION,
              "Remove it. To copy files into the table, make them a dataset of their own and add a backfill.",
          DatasetSpec.REDSHIFT,
              "Remove it. Redshift reads the table through an external schema, and a materialized view keeps a copy.",
          DatasetSpec.FORMAT, "Remove it: S3 Tables stores Iceberg tables of Parquet files.");

  private static final Map<Key<?>, String> FOR_S3_TABLES =
      Map.of(IcebergSpec.SESSION_SCHEMA, "Remove it, and give each reader its role.");

  private MisplacedKeys() {}

  static void check(Section dataset, Diagnostics problems) {
    if (dataset.has(IcebergSpec.S3_TABLE)) {
      refuse(dataset, FOR_FILES, "files on S3", "has an s3_table", problems);
      refuse(dataset, FOR_BUCKETS, "ordinary buckets", "has an s3_table", problems);
    } else if (IcebergSpec.isIceberg(dataset)) {
      refuse(dataset, FOR_FILES, "plain files", "has format: iceberg", problems);
      refuse(dataset, FOR_S3_TABLES, "S3 Tables", "has no s3_table", problems);
    } else {
      Map<Key<?>, String> remedies = new HashMap<>();
      IcebergSpec.keys()
          .forEach(key -> remedies.put(key, "Remove it, or make the dataset an Iceberg table."));
      remedies.put(
          IcebergSpec.PARTITION_BY,
          "Name the folder keys of files under partitions, or make the dataset an Iceberg table.");
      refuse(
          dataset,
          remedies,
          "Iceberg tables",
          "has neither s3_table nor format: iceberg",
          problems);
    }
  }

  private static void refuse(
      Section dataset,
      Map<Key<?>, String> remedies,
      String meant,
      String is,
      Diagnostics problems) {
    remedies.forEach(
        (key, remedy) -> {
          if (dataset.hasOwn(key)) {
            problems.error(
                "conflicting-keys",
                dataset.at(key),
                key.name() + " is for " + meant + ", and \"" + dataset.name() + "\" " + is,
                remedy);
          }
        });
  }
}
