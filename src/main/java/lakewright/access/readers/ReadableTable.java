package lakewright.access.readers;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lakewright.access.iam.Entitlements;
import lakewright.model.CatalogDatabase;
import lakewright.model.Column;
import lakewright.model.Environment;
import lakewright.model.ForeignTable;
import lakewright.model.LakeTable;
import lakewright.model.Table;
import lakewright.schema.Schemas;
import lakewright.schema.UnclassifiedColumns;
import lakewright.types.DataType;

/**
 * A lake or Iceberg table, as readers see it.
 *
 * @param keys the columns whose values show in the table's partitions
 * @param region where its files lie
 * @param foreign present if someone else defines it
 * @param entitle lets a principal read the given include list
 */
record ReadableTable(
    String name,
    CatalogDatabase database,
    String table,
    List<Column> columns,
    List<Column> keys,
    String region,
    Optional<ForeignTable> foreign,
    BiConsumer<Entitlements, List<String>> entitle) {
  /** Stands among the columns for all that others may add to a table. No grant names it. */
  static final String UNSEEN = "(new columns)";

  /**
   * Takes whether grants go by column, and the datasets that others can alter. Where grants do not
   * go by column, readers get the files and all in them.
   */
  static ReadableTable of(
      Table table,
      Environment environment,
      boolean byColumn,
      Set<String> alterable,
      Schemas schemas) {
    return table.match(
        files ->
            new ReadableTable(
                files.name(),
                CatalogDatabase.of(environment, files.database()),
                files.table(),
                columns(files.allColumns(), table, byColumn, alterable, schemas),
                keys(files, schemas),
                environment.bucket(files.location().bucket()).region(),
                files.foreign(),
                (role, columns) -> role.read(files, columns)),
        iceberg ->
            new ReadableTable(
                iceberg.name(),
                iceberg.namespace(),
                iceberg.table(),
                columns(iceberg.columns(), table, byColumn, alterable, schemas),
                iceberg.inFolderNames().toList(),
                iceberg
                    .location()
                    .map(folder -> environment.bucket(folder.bucket()).region())
                    .orElse(environment.region()),
                Optional.empty(),
                (role, columns) -> role.read(iceberg, columns)),
        inRedshift -> {
          throw new IllegalArgumentException(inRedshift.shown() + " is not in the lake");
        });
  }

  private static List<Column> keys(LakeTable table, Schemas schemas) {
    Stream<Column> inGlue =
        table.foreign().stream()
            .flatMap(
                foreign ->
                    Stream.concat(table.allColumns().stream(), onlyInFiles(table, schemas))
                        .filter(column -> foreign.keys().contains(column.catalogName())));
    return Stream.concat(table.inFolderNames(), inGlue).toList();
  }

  /**
   * Our tables have no skipped or dropped column, but whoever reads the files reads it. A table of
   * others still has what we skip, and whatever its owner adds.
   */
  private static List<Column> columns(
      List<Column> inTable, Table table, boolean byColumn, Set<String> alterable, Schemas schemas) {
    List<Column> columns = new ArrayList<>(inTable);
    List<String> unseen = schemas.unseenPii(table.name());
    Optional<ForeignTable> foreign = table.foreign();
    if (!byColumn) {
      onlyInFiles(table, schemas).forEach(columns::add);
    } else if (foreign.isPresent()) {
      // Skipping a partition key hides nothing.
      onlyInFiles(table, schemas)
          .filter(column -> foreign.get().keys().contains(column.catalogName()))
          .forEach(columns::add);
      unseen = schemas.piiBeyondColumns(table.name());
    } else if (alterable.contains(table.name())) {
      unseen = List.of(UnclassifiedColumns.UNCLASSIFIED);
    }
    if (!unseen.isEmpty()) {
      columns.add(column(UNSEEN, unseen, table));
    }
    return columns;
  }

  private static Stream<Column> onlyInFiles(Table table, Schemas schemas) {
    return schemas.piiOnlyInFiles(table.name()).entrySet().stream()
        .map(left -> column(left.getKey(), left.getValue(), table));
  }

  private static Column column(String name, List<String> pii, Table table) {
    DataType any = DataType.Primitive.STRING;
    return new Column(name, any, any, 0, false, pii, "", "", table.origin().at());
  }

  /** Granted by a list of columns even to a reader who sees all of them. */
  ReadableTable alwaysListed() {
    List<String> all =
        columns.stream().map(Column::catalogName).filter(name -> !name.equals(UNSEEN)).toList();
    return new ReadableTable(
        name,
        database,
        table,
        columns,
        keys,
        region,
        foreign,
        (role, listed) -> entitle.accept(role, listed.isEmpty() ? all : listed));
  }

  ReadableTable keeping(Predicate<Column> kept) {
    return new ReadableTable(
        name,
        database,
        table,
        columns.stream().filter(kept).toList(),
        keys,
        region,
        foreign,
        entitle);
  }

  String athenaName() {
    String catalog = database.isNamespace() ? database.catalog() + "." : "";
    return catalog + database.name() + "." + table;
  }

  Optional<String> hiddenKey(VisibleColumns visible) {
    return keys.stream().map(Column::catalogName).filter(visible.hidden()::contains).findFirst();
  }

  /** Why no route through the lake can hide what the reader must not see, if none can. */
  Optional<String> obstacle(VisibleColumns visible, boolean byColumn) {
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
                byColumn
                    ? Optional.empty()
                    : Optional.of(
                        visible.hidden().get(0).equals(UNSEEN)
                            ? "IAM grants whole files, and their owner may add a PII column at any time"
                            : "IAM grants whole files, and these hold the PII column "
                                + visible.hidden().get(0)));
  }
}
