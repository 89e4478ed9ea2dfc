package lakewright.plan.migration;

import java.util.List;
import java.util.function.Function;
import lakewright.model.CatalogDatabase;
import lakewright.model.history.Migration;
import lakewright.model.history.TableState;
import lakewright.plan.Action;
import lakewright.plan.Scripts;
import lakewright.plan.iceberg.IcebergHome;
import lakewright.render.Script;
import lakewright.render.Sql;
import lakewright.render.SqlDialect;

/**
 * One step of a change. The ledger notes each, so each is a transaction or a single statement.
 *
 * @param action given the path of its file without the extension
 * @param tolerated error messages which show that a killed run had done it
 * @param loses whether it deletes or rounds stored values
 */
record Part(String title, Function<String, Action> action, List<String> tolerated, boolean loses) {
  /** Stands for the spec file in the heading of a script that history alone decides. */
  static final String RECORDS = "the records";

  static Part redshift(
      String title, List<Sql> statements, Action.Transaction transaction, String... tolerated) {
    return new Part(
        title,
        path -> Scripts.redshift(path + ".sql", RECORDS, title + ".", statements, transaction),
        List.of(tolerated),
        false);
  }

  static Part athena(String title, Sql statement, CatalogDatabase namespace) {
    Script script = Scripts.single(SqlDialect.ATHENA_DDL, RECORDS, title + ".", statement);
    return new Part(
        title,
        path -> Action.Sql.athena(path + ".sql", script, namespace.catalog(), namespace.name()),
        List.of(),
        false);
  }

  static Part api(String title, IcebergHome.Call call) {
    return new Part(title, path -> call.in(path + ".json"), call.tolerated(), false);
  }

  Part losing(boolean values) {
    return new Part(title, action, tolerated, values);
  }

  static String parking(TableState<?> table, String parked) {
    return "Call "
        + table.tableName().shown()
        + " "
        + parked
        + " for now, as another table needs its name";
  }

  static String nothingToDo(Migration<?> migration, String table) {
    return (migration.isShortcut()
            ? "Pass over changes that cancel, leaving "
            : "Note a change that leaves ")
        + table
        + " as it is";
  }
}
