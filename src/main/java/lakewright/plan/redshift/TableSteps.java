package lakewright.plan.redshift;

import static lakewright.render.SqlDialect.REDSHIFT;

import java.util.ArrayList;
import java.util.List;
import lakewright.model.NativeColumn;
import lakewright.model.NativeTable;
import lakewright.plan.Action;
import lakewright.plan.Step;
import lakewright.render.Script;
import lakewright.render.Sql;
import lakewright.render.SqlValues;

/** Creates native tables as they are today. */
public final class TableSteps {
  private TableSteps() {}

  public static String id(String tableId) {
    return "table:" + tableId;
  }

  public static Step step(NativeTable table) {
    Sql name = REDSHIFT.name(table.schema(), table.table());
    List<Sql> columns = new ArrayList<>();
    List<Sql> descriptions = new ArrayList<>();
    if (!table.owner().isEmpty()) {
      descriptions.add(TableDdl.owner(name, table.owner()));
    }
    if (!table.comment().isEmpty()) {
      descriptions.add(TableDdl.comment(name, table.comment()));
    }
    for (NativeColumn column : table.columns()) {
      columns.add(
          TableDdl.definition(column.name(), column.type(), column.encoding(), column.notNull()));
      if (!column.source().comment().isEmpty()) {
        descriptions.add(TableDdl.comment(name, column.name(), column.source().comment()));
      }
    }
    Script script =
        REDSHIFT.script(
            "redshift/table.sql",
            table.origin().file(),
            new SqlValues()
                .with("table", name)
                .with("columns", columns)
                .with("clauses", TableDdl.layoutClauses(table.layout()))
                .with("descriptions", descriptions));
    Action sql =
        Action.Sql.redshift(
            "redshift/tables/" + table.id() + ".sql", script, Action.Transaction.BATCHES);
    return Step.of(
        id(table.id()), "Create the table " + table.shown(), table.origin(), Step.Phase.TABLE, sql);
  }
}
