package lakewright.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lakewright.environment.Scope;
import lakewright.model.Catalog;
import lakewright.model.FileFormat;
import lakewright.model.S3Url;
import lakewright.model.Table;
import lakewright.model.history.IcebergTableState;
import lakewright.model.history.ObjectKind;
import lakewright.model.history.State;
import lakewright.model.history.State.Status;
import lakewright.model.history.TableName;
import lakewright.records.RecordFile;
import lakewright.records.RecordedObject;
import lakewright.spec.DatasetSpec;
import lakewright.spec.Section;

/** Refuses what would leave rows behind in, or mix them with, the files of an Iceberg table. */
final class IcebergMoves {
  /**
   * A folder that still holds the files of a table which the records know.
   *
   * @param theirs the table's name, if it is someone else's
   */
  private record Former(
      String dataset, S3Url folder, boolean iceberg, Optional<TableName> theirs) {}

  private final Scope scope;
  private final Catalog catalog;
  private final List<Former> retired = new ArrayList<>();

  private IcebergMoves(Scope scope, Catalog catalog) {
    this.scope = scope;
    this.catalog = catalog;
  }

  /** Takes each dataset's record before this generation and after it. */
  static void check(Scope scope, Catalog catalog, List<RecordFile> before, List<RecordFile> after) {
    IcebergMoves moves = new IcebergMoves(scope, catalog);
    after.forEach(moves::noteRetired);
    before.forEach(moves::check);
  }

  /** Dropping a Glue table leaves its files, and so does a change of its location. */
  private void noteRetired(RecordFile record) {
    String environment = scope.environment().name();
    for (RecordedObject<IcebergTableState> table : record.inIceberg(environment)) {
      if (table.state().retired() == Status.KEPT) {
        table
            .state()
            .folder()
            .ifPresent(
                folder -> retired.add(new Former(record.name(), folder, true, Optional.empty())));
      }
    }
    for (RecordedObject<State.GlueTable> table : record.all(environment, ObjectKind.GLUE_TABLE)) {
      Optional<TableName> theirs =
          Optional.of(table.state())
              .filter(State.GlueTable::belongsToOthers)
              .map(State.GlueTable::tableName);
      for (String folder : State.GlueTable.leftFolders(table.timeline())) {
        retired.add(new Former(record.name(), S3Url.parse(folder), false, theirs));
      }
    }
  }

  private void check(RecordFile record) {
    Table table = catalog.dataset(record.name()).orElse(null);
    if (table == null) {
      return;
    }
    Section spec = scope.dataset(record.name());
    Refusals refusals = new Refusals(spec, record, scope.problems());
    boolean iceberg = catalog.icebergTables().has(record.name());
    TableName name = new TableName("", table.schema(), table.table());
    boolean plainFiles =
        !iceberg && catalog.lakeTables().named(record.name()).format() != FileFormat.ICEBERG;
    if (iceberg && hadFiles(record, name)) {
      refusals.refuseChangeOfKind("its Glue table", "a new Iceberg table");
    } else if (!iceberg && hadIcebergTable(record, name, plainFiles)) {
      refusals.refuseChangeOfKind("its Iceberg table", "another Glue table");
    } else if (iceberg || plainFiles) {
      table.folder().ifPresent(folder -> checkFolder(folder, name, iceberg, spec));
    }
  }

  /** Someone else's table of the same name is not left behind: apply adopts it, or stops. */
  private boolean hadFiles(RecordFile record, TableName name) {
    return record.all(scope.environment().name(), ObjectKind.GLUE_TABLE).stream()
        .map(RecordedObject::state)
        .anyMatch(
            table ->
                table.belongsToOthers()
                    ? !table.tableName().equals(name)
                    : table.retired() == Status.IN_USE);
  }

  /** One that is handed over under its own name is not left behind. */
  private boolean hadIcebergTable(RecordFile record, TableName name, boolean plainFiles) {
    return record.all(scope.environment().name(), ObjectKind.ICEBERG_TABLE).stream()
        .map(RecordedObject::state)
        .filter(table -> table.retired() == Status.IN_USE)
        .anyMatch(
            table ->
                plainFiles
                    || table.folder().isEmpty()
                    || !table.tableName().shown().equals(name.shown()));
  }

  private void checkFolder(S3Url folder, TableName name, boolean iceberg, Section spec) {
    retired.stream()
        .filter(former -> iceberg || former.iceberg())
        .filter(former -> !former.theirs().equals(Optional.of(name)))
        .filter(former -> former.folder().overlaps(folder))
        .findFirst()
        .ifPresent(
            former ->
                scope
                    .problems()
                    .error(
                        "overlapping-locations",
                        spec.at(DatasetSpec.LOCATION),
                        folder
                            + " overlaps "
                            + former.folder()
                            + ", where \""
                            + former.dataset()
                            + "\" has left its files",
                        "An Iceberg table needs a folder that it shares with nothing. Choose another location."));
  }
}
