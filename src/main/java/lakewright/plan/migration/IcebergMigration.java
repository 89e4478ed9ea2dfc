package lakewright.plan.migration;

import static lakewright.render.Dialect.ATHENA_DDL;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lakewright.model.CatalogDatabase;
import lakewright.model.Environment;
import lakewright.model.history.IcebergEdits;
import lakewright.model.history.State;
import lakewright.model.history.Track;
import lakewright.plan.iceberg.IcebergSteps;
import lakewright.render.Json;
import lakewright.types.IcebergDdl;

/** Renders one change of an Iceberg table. The table itself is never replaced. */
final class IcebergMigration {
  private IcebergMigration() {}

  static List<Part> parts(Track.Migration change, Environment environment) {
    State after = change.after();
    CatalogDatabase namespace = after.namespace(environment);
    String shown = after.shown();
    if (after.get(State.RETIRED).equals(State.DROPPED)) {
      return List.of(
          Part.api(
              "Delete the retired table " + shown + ", with all its rows",
              "delete-table",
              address(after, environment),
              "NotFoundException"));
    }
    List<Part> parts = new ArrayList<>();
    if (change.changes(State.NAME) || change.changes(State.SCHEMA)) {
      Map<String, Object> input = address(change.before(), environment);
      input.putAll(
          Json.object("newNamespaceName", namespace.name(), "newName", after.get(State.NAME)));
      parts.add(Part.api("Rename the table to " + shown, "rename-table", input));
    }
    for (IcebergEdits.Edit edit : IcebergEdits.of(change)) {
      String title =
          switch (edit.operation()) {
                case DROP -> "Drop ";
                case CHANGE -> "Change ";
                case ADD -> "Add ";
              }
              + String.join(".", edit.path())
              + " in "
              + shown;
      parts.add(
          Part.athena(
              title,
              "ALTER TABLE "
                  + ATHENA_DDL.name(namespace.name(), after.get(State.NAME))
                  + " "
                  + clause(edit),
              namespace));
    }
    if (parts.isEmpty()) {
      parts.add(
          Part.api(
              "Note a change that leaves " + shown + " as it is",
              "get-table",
              address(after, environment)));
    }
    return parts;
  }

  private static String clause(IcebergEdits.Edit edit) {
    String path = String.join(".", ATHENA_DDL.names(edit.path()));
    String type =
        IcebergDdl.type(edit.to()).orElse("")
            + (edit.comment().isEmpty() ? "" : " COMMENT " + ATHENA_DDL.text(edit.comment()));
    return switch (edit.operation()) {
      case DROP -> "DROP COLUMN " + path;
      case CHANGE -> "CHANGE COLUMN " + path + " " + ATHENA_DDL.name(edit.name()) + " " + type;
      case ADD -> "ADD COLUMNS (" + path + " " + type + ")";
    };
  }

  private static Map<String, Object> address(State table, Environment environment) {
    return IcebergSteps.address(environment, table.namespace(environment), table.get(State.NAME));
  }
}
