package lakewright.history;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lakewright.diagnostic.Position;
import lakewright.environment.Scope;
import lakewright.model.Catalog;
import lakewright.model.LakeTable;
import lakewright.model.history.IcebergTableState;
import lakewright.model.history.ObjectKind;
import lakewright.model.history.State.GlueTable;
import lakewright.model.history.State.Status;
import lakewright.model.history.TableName;
import lakewright.records.RecordFile;
import lakewright.records.RecordKind;
import lakewright.records.RecordedObject;
import lakewright.records.Records;
import lakewright.spec.DatasetSpec;
import lakewright.spec.Section;

/**
 * Remembers which Glue tables belong to others, so that no later edit has Terraform destroy one, or
 * create it or its database a second time.
 */
final class Ownership {
  private final Scope scope;
  private final String environment;
  private final Catalog catalog;
  private final Set<TableName> theirsNow;
  private final Set<TableName> theirsOnRecord = new HashSet<>();
  private final Set<String> theirDatabases = new HashSet<>();

  Ownership(Scope scope, Catalog catalog, Records recorded) {
    this.scope = scope;
    this.environment = scope.environment().name();
    this.catalog = catalog;
    this.theirsNow =
        catalog.lakeTables().stream()
            .filter(LakeTable::isForeign)
            .map(table -> new TableName("", table.database(), table.table()))
            .collect(Collectors.toSet());
    recorded.all(RecordKind.DATASETS).stream()
        .flatMap(record -> record.all(environment, ObjectKind.GLUE_TABLE).stream())
        .map(RecordedObject::state)
        .filter(GlueTable::belongsToOthers)
        .forEach(
            table -> {
              theirsOnRecord.add(table.tableName());
              theirDatabases.add(table.schema());
            });
    theirDatabases.addAll(DatabaseMark.IMPORTED.recorded(environment, recorded));
  }

  /** Takes the table's state as if it were ours, and what its dataset's record had. */
  GlueTable stateOf(LakeTable table, GlueTable asOurs, Optional<GlueTable> before) {
    if (!table.isForeign()) {
      checkTakeover(asOurs, before, scope.dataset(table.name()));
      return asOurs;
    }
    boolean wasOurs =
        before
            .filter(
                state ->
                    state.retired() != Status.DROPPED
                        && !state.definition().equals(GlueTable.NEVER_OURS))
            .isPresent();
    return marked(asOurs, wasOurs ? GlueTable.HANDED_OVER : GlueTable.NEVER_OURS);
  }

  /** What becomes of the table of a dataset that has left, if it is someone else's. */
  Optional<RecordedObject<GlueTable>> left(RecordedObject<GlueTable> object) {
    GlueTable state = object.state();
    return state.belongsToOthers()
        ? Optional.of(object)
        : Optional.of(object.restated(marked(state, GlueTable.HANDED_OVER)))
            .filter(unused -> theirsNow.contains(state.tableName()));
  }

  /** Dropping it deletes its files, whichever dataset has them now, and under whatever name. */
  void checkDrop(RecordFile record, IcebergTableState table) {
    TableName name = new TableName("", table.schema(), table.name());
    boolean handedOver =
        table.folder().stream()
            .anyMatch(
                folder ->
                    record.all(environment, ObjectKind.GLUE_TABLE).stream()
                            .anyMatch(glue -> glue.state().belongsToOthers())
                        || theirsOnRecord.contains(name)
                        || theirsNow.contains(name)
                        || catalog.lakeTables().stream()
                            .filter(LakeTable::isForeign)
                            .anyMatch(theirs -> theirs.location().overlaps(folder)));
    if (handedOver) {
      refuse(
          scope.spec().at(),
          "drop_data would drop the Iceberg table of \""
              + record.name()
              + "\", which is on record as someone else's",
          "Remove drop_data.");
    }
  }

  private void checkTakeover(GlueTable table, Optional<GlueTable> before, Section spec) {
    if (before
        .filter(state -> state.retired() == Status.IN_USE)
        .map(GlueTable::tableName)
        .equals(Optional.of(table.tableName()))) {
      checkDatabase(table.schema(), spec);
    } else if (theirsOnRecord.contains(table.tableName())) {
      if (!DatasetSpec.isImported(spec, environment)) {
        refuse(
            spec.at(),
            table.tableName().shown()
                + " is on record as someone else's in "
                + environment
                + ", so Terraform would fail to create it",
            "To take it over, add import: true. To go on reading it, write managed: false.");
      }
    } else if (before
        .filter(state -> state.definition().equals(GlueTable.HANDED_OVER))
        .isPresent()) {
      refuse(
          spec.at(),
          "\""
              + spec.name()
              + "\" has handed over "
              + before.get().tableName().shown()
              + ", which Terraform would replace wherever it has not forgotten it yet",
          "Give the new dataset another name.");
    } else {
      checkDatabase(table.schema(), spec);
    }
  }

  void checkDatabase(String database, Section spec) {
    if (theirDatabases.contains(database) && !catalog.databases().named(database).existing()) {
      refuse(
          spec.at(DatasetSpec.DATABASE),
          "the database "
              + database
              + " holds tables of others or imported ones in "
              + environment
              + ", so Terraform would fail to create it",
          "Give the environment existing: {databases: [" + database + "]}.");
    }
  }

  private static GlueTable marked(GlueTable table, String owner) {
    return new GlueTable(table.schema(), table.name(), table.location(), owner, false, Status.KEPT);
  }

  private void refuse(Position at, String problem, String remedy) {
    scope.problems().error("impossible-change", at, problem, remedy);
  }
}
