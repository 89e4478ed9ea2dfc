package lakewright.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A table of any kind. A new kind breaks the build wherever it is not handled. */
public sealed interface Table permits LakeTable, IcebergTable, NativeTable {
  Origin origin();

  /** The name of its dataset. */
  default String name() {
    return origin().name();
  }

  /** The Glue database, namespace or Redshift schema that holds it. */
  String schema();

  /** Its own name there. */
  String table();

  /** What a query sees, partition keys included. */
  List<Column> allColumns();

  /** Its folder, if it lies in an ordinary bucket. */
  default Optional<S3Url> folder() {
    return match(
        files -> Optional.of(files.location()),
        IcebergTable::location,
        inRedshift -> Optional.empty());
  }

  /** Present if someone else defines it, which only a table over files allows. */
  default Optional<ForeignTable> foreign() {
    return Optional.empty();
  }

  /** The columns whose values its folders are named after. */
  default Stream<Column> inFolderNames() {
    return match(
        files -> files.partitioning().keys().stream().map(PartitionKey::column),
        iceberg -> iceberg.partitionFields().stream().map(IcebergTable.PartitionField::column),
        inRedshift -> Stream.empty());
  }

  /** As "schema.table", for people. */
  default String shown() {
    return schema() + "." + table();
  }

  <R> R match(
      Function<LakeTable, R> files,
      Function<IcebergTable, R> iceberg,
      Function<NativeTable, R> inRedshift);
}
