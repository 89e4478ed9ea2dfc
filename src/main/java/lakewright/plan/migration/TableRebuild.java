package lakewright.plan.migration;

import static lakewright.render.Dialect.REDSHIFT;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.model.history.State;
import lakewright.model.history.Track;
import lakewright.naming.ColumnNames;
import lakewright.naming.Names;
import lakewright.plan.Action;
import lakewright.plan.Action.Transaction;
import lakewright.plan.redshift.TableSql;
import lakewright.render.Lines;
import lakewright.render.Template;

/** Copies a native table's rows into one of the new shape, which then takes its name. */
final class TableRebuild {
  private final Track.Migration change;
  private final State before;
  private final State after;
  private final TableChange table;
  private final boolean keysOnly;

  TableRebuild(Track.Migration change, TableChange table, boolean keysOnly) {
    this.change = change;
    this.before = change.before();
    this.after = change.after();
    this.table = table;
    this.keysOnly = keysOnly;
  }

  Part part() {
    String schema = after.get(State.SCHEMA);
    String rebuilt =
        REDSHIFT.name(
            schema,
            Names.shorten(after.get(State.NAME) + "__rebuilt", ColumnNames.REDSHIFT_BYTES, '_'));
    // Deleted keys mean nothing under another key.
    List<String> copied = keysOnly && table.changesKey() ? List.of() : change.kept();
    List<String> key =
        table.changesKey() && !keysOnly
            ? after.columnsWith(State.KEY).stream().map(table::quoted).toList()
            : List.of();
    String title = "Rebuild " + table.shown() + " with its rows, as Redshift cannot alter it so";
    String text =
        Template.named("redshift/rebuild.sql")
            .from(Part.RECORDS)
            .with("title", Lines.single(title))
            .with("former", table.formerName())
            .with("rebuilt", rebuilt)
            .with("name", REDSHIFT.name(after.get(State.NAME)))
            .with(
                "schema",
                change.changes(State.SCHEMA) && !schema.equals("public")
                    ? REDSHIFT.name(schema)
                    : Optional.empty())
            .with("columns", after.columns().keySet().stream().map(table::definition).toList())
            .with("clauses", TableSql.layoutClauses(TableChange.layout(after, after::nameOf)))
            .with("names", Lines.wrapped(copied.stream().map(table::quoted).toList(), 2))
            .with("expressions", Lines.wrapped(copied.stream().map(this::converted).toList(), 2))
            .with("key", key)
            .render();
    return new Part(
        title,
        path ->
            Action.Sql.redshift(path + ".sql", text, Transaction.ONE)
                .keeping(new Action.KeptGrants(path + ".grants.sql", grantQueries(), table.name())),
        List.of());
  }

  private String grantQueries() {
    Map<String, String> renamed = new LinkedHashMap<>();
    change.kept().stream()
        .filter(table::isRenamed)
        .forEach(
            column ->
                renamed.put(
                    REDSHIFT.text(before.nameOf(change.former(column))),
                    REDSHIFT.text(after.nameOf(column))));
    return Template.named("redshift/rebuild-grants.sql")
        .from(Part.RECORDS)
        .with("schema", REDSHIFT.text(before.get(State.SCHEMA)))
        .with("table", REDSHIFT.text(before.get(State.NAME)))
        .with("renamed", renamed)
        .with("dropped", change.dropped().stream().map(before::nameOf).map(REDSHIFT::text).toList())
        .render();
  }

  /** Text is never cast to text: a cast cuts a long value, where a plain insert fails. */
  private String converted(String column) {
    String from = before.get(change.former(column), State.TYPE);
    String to = after.get(column, State.TYPE);
    String value = table.formerName(column);
    if (from.equals(to)) {
      return value;
    }
    if (to.equals("SUPER")) {
      return from.contains("CHAR(") ? "JSON_PARSE(" + value + ")" : value;
    }
    if (to.contains("CHAR(") || (to.startsWith("VARBYTE") && from.startsWith("VARBYTE"))) {
      return from.equals("SUPER") ? "JSON_SERIALIZE(" + value + ")" : value;
    }
    return from.startsWith("TIMESTAMP") && to.startsWith("TIMESTAMP")
        ? value + " AT TIME ZONE 'UTC'"
        : "CAST(" + value + " AS " + to + ")";
  }
}
