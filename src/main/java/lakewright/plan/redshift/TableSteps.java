package lakewright.plan.redshift;

import static lakewright.render.Dialect.REDSHIFT;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.model.Deployment;
import lakewright.model.Encoding;
import lakewright.model.NativeColumn;
import lakewright.model.NativeTable;
import lakewright.model.TableLayout;
import lakewright.plan.Action;
import lakewright.plan.Step;
import lakewright.render.Json;
import lakewright.render.Lines;
import lakewright.render.Template;

/** Creates native tables as they are today. */
public final class TableSteps {
  private TableSteps() {}

  public static List<Step> steps(Deployment deployment) {
    return deployment.nativeTables().parallelStream().map(TableSteps::step).toList();
  }

  public static String id(String tableId) {
    return "table:" + tableId;
  }

  /** The clauses after the columns of a table or before the query of a materialized view. */
  public static List<String> layoutClauses(TableLayout layout) {
    List<String> clauses = new ArrayList<>();
    if (layout.style() != TableLayout.Style.AUTO) {
      clauses.add("DISTSTYLE " + layout.style());
    }
    if (!layout.distKey().isEmpty()) {
      clauses.add("DISTKEY (" + REDSHIFT.name(layout.distKey()) + ")");
    }
    if (!layout.sortKey().isEmpty()) {
      clauses.add("SORTKEY (" + String.join(", ", REDSHIFT.names(layout.sortKey())) + ")");
    }
    return clauses;
  }

  /** A column as CREATE TABLE and ADD COLUMN declare it. */
  public static String definition(
      String name, String type, Optional<Encoding> encoding, boolean notNull) {
    return REDSHIFT.name(name)
        + " "
        + type
        + (encoding.isPresent() ? " ENCODE " + encoding.get() : "")
        + (notNull ? " NOT NULL" : "");
  }

  private static Step step(NativeTable table) {
    List<String> columns = new ArrayList<>();
    List<Map<String, Object>> comments = new ArrayList<>();
    for (NativeColumn column : table.columns()) {
      columns.add(definition(column.name(), column.type(), column.encoding(), column.notNull()));
      if (!column.source().comment().isEmpty()) {
        comments.add(
            Json.start()
                .with("column", REDSHIFT.name(column.name()))
                .with("text", REDSHIFT.text(column.source().comment()))
                .end());
      }
    }
    String text =
        Template.named("redshift/table.sql")
            .with("origin", Lines.origin(table.origin().file()))
            .with("table", REDSHIFT.name(table.schema(), table.table()))
            .with("columns", columns)
            .with("clauses", layoutClauses(table.layout()))
            .with("owner", Json.unlessEmpty(table.owner()).map(REDSHIFT::name))
            .with("comment", Json.unlessEmpty(table.comment()).map(REDSHIFT::text))
            .with("comments", comments)
            .render();
    Action sql =
        Action.Sql.redshift(
            "redshift/tables/" + table.id() + ".sql", text, Action.Transaction.BATCHES);
    return Step.of(
        id(table.id()),
        "Create the table " + table.schema() + "." + table.table(),
        table.origin(),
        Step.Phase.TABLE,
        sql);
  }
}
