package lakewright.plan.migration;

import static lakewright.render.Dialect.REDSHIFT;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import lakewright.model.Encoding;
import lakewright.model.TableLayout;
import lakewright.model.history.State;
import lakewright.model.history.Track;
import lakewright.naming.ColumnNames;
import lakewright.naming.Names;
import lakewright.plan.Action;
import lakewright.plan.Action.Transaction;
import lakewright.plan.redshift.TableSteps;
import lakewright.render.Json;
import lakewright.render.Lines;
import lakewright.render.Template;

/**
 * Renders one change of a native table: by ALTER TABLE where Redshift can, and else by a rebuild.
 */
final class TableMigration {
  private static final Set<String> FIXES_LENGTH =
      Set.of("BYTEDICT", "RUNLENGTH", "TEXT255", "TEXT32K");

  private final Track.Migration change;
  private final State before;
  private final State after;
  private final boolean keysOnly;
  private final String table;
  private final String shown;
  private final List<Part> parts = new ArrayList<>();

  private TableMigration(Track.Migration change, boolean keysOnly) {
    this.change = change;
    this.before = change.before();
    this.after = change.after();
    this.keysOnly = keysOnly;
    this.table = name(after);
    this.shown = after.get(State.SCHEMA) + "." + after.get(State.NAME);
  }

  /** Takes whether the table is a load's list of deleted keys. */
  static List<Part> parts(Track.Migration change, boolean keysOnly) {
    TableMigration migration = new TableMigration(change, keysOnly);
    if (change.after().get(State.RETIRED).equals(State.DROPPED)) {
      migration.together(
          "Drop the retired table " + migration.shown + ", with all its rows",
          List.of("DROP TABLE IF EXISTS " + migration.table));
    } else if (migration.needsRebuild()) {
      migration.rebuild();
    } else {
      migration.alter();
    }
    return migration.parts;
  }

  private boolean needsRebuild() {
    boolean swapsNames =
        change.kept().stream()
            .anyMatch(
                column ->
                    isRenamed(column)
                        && before.columns().keySet().stream()
                            .anyMatch(other -> before.nameOf(other).equals(after.nameOf(column))));
    boolean reusesName =
        change.added().stream()
            .anyMatch(
                column ->
                    change.dropped().stream()
                        .anyMatch(other -> before.nameOf(other).equals(after.nameOf(column))));
    return change.changes(State.SCHEMA)
        || changesKey()
        || swapsNames
        || reusesName
        || change.kept().stream()
            .anyMatch(
                column ->
                    change.changes(column, State.NOT_NULL)
                        || change.changes(column, State.ENCODE)
                        || (change.changes(column, State.TYPE) && !isResized(column)));
  }

  private boolean changesKey() {
    return !Set.copyOf(before.columnsWith(State.KEY))
        .equals(
            after.columnsWith(State.KEY).stream().map(change::former).collect(Collectors.toSet()));
  }

  private boolean isRenamed(String column) {
    return !before.nameOf(change.former(column)).equals(after.nameOf(column));
  }

  private boolean isResized(String column) {
    return change.changes(column, State.TYPE)
        && before.get(change.former(column), State.TYPE).startsWith("VARCHAR(")
        && after.get(column, State.TYPE).startsWith("VARCHAR(")
        && !FIXES_LENGTH.contains(after.get(column, State.ENCODE));
  }

  private void alter() {
    String alter = "ALTER TABLE " + table + " ";
    List<String> statements = new ArrayList<>();
    if (change.changes(State.NAME)) {
      statements.add(
          "ALTER TABLE " + name(before) + " RENAME TO " + REDSHIFT.name(after.get(State.NAME)));
    }
    change.kept().stream()
        .filter(this::isRenamed)
        .forEach(
            column ->
                statements.add(
                    alter + "RENAME COLUMN " + formerName(column) + " TO " + quoted(column)));
    change.added().forEach(column -> statements.add(alter + "ADD COLUMN " + definition(column)));
    statements.addAll(descriptions(false));
    together("Alter the table " + shown, statements);
    for (String column : change.kept()) {
      if (isResized(column)) {
        String type = after.get(column, State.TYPE);
        alone(
            "Make " + after.nameOf(column) + " of " + shown + " a " + type,
            alter + "ALTER COLUMN " + quoted(column) + " TYPE " + type,
            "should be different from");
      }
    }
    TableLayout now = layout(after, after::nameOf);
    // As the columns are called by now, so that a rename alone is no change of key.
    TableLayout then =
        layout(
            before,
            column ->
                change.kept().stream()
                    .filter(kept -> change.former(kept).equals(column))
                    .findFirst()
                    .map(after::nameOf)
                    .orElse(column));
    if (now.style() != then.style() || !now.distKey().equals(then.distKey())) {
      alone(
          "Distribute " + shown + " anew",
          alter
              + "ALTER DISTSTYLE "
              + now.style()
              + (now.distKey().isEmpty() ? "" : " DISTKEY " + REDSHIFT.name(now.distKey())),
          "already");
    }
    if (!now.sortKey().equals(then.sortKey())) {
      alone(
          "Sort " + shown + " anew",
          alter
              + "ALTER SORTKEY "
              + (now.sortKey().isEmpty()
                  ? "AUTO"
                  : "(" + String.join(", ", REDSHIFT.names(now.sortKey())) + ")"),
          "already");
    }
    together(
        "Drop columns of " + shown + ", with their values",
        change.dropped().stream()
            .map(column -> alter + "DROP COLUMN " + REDSHIFT.name(before.nameOf(column)))
            .toList());
    if (parts.isEmpty()) {
      together("Note a change that leaves " + shown + " as it is", List.of("SELECT 1"));
    }
  }

  private void rebuild() {
    String schema = after.get(State.SCHEMA);
    String rebuilt =
        REDSHIFT.name(
            schema,
            Names.shorten(after.get(State.NAME) + "__rebuilt", ColumnNames.REDSHIFT_BYTES, '_'));
    // Deleted keys mean nothing under another key.
    List<String> copied = keysOnly && changesKey() ? List.of() : change.kept();
    List<String> key =
        changesKey() && !keysOnly
            ? after.columnsWith(State.KEY).stream().map(this::quoted).toList()
            : List.of();
    String title = "Rebuild " + shown + " with its rows, as Redshift cannot alter it so";
    String text =
        Template.named("redshift/rebuild.sql")
            .with("origin", Lines.origin("the records"))
            .with("title", Lines.single(title))
            .with("former", name(before))
            .with("rebuilt", rebuilt)
            .with("name", REDSHIFT.name(after.get(State.NAME)))
            .with(
                "schema",
                change.changes(State.SCHEMA) && !schema.equals("public")
                    ? REDSHIFT.name(schema)
                    : Optional.empty())
            .with("columns", after.columns().keySet().stream().map(this::definition).toList())
            .with("clauses", TableSteps.layoutClauses(layout(after, after::nameOf)))
            .with("names", Lines.wrapped(copied.stream().map(this::quoted).toList(), 2))
            .with("expressions", Lines.wrapped(copied.stream().map(this::converted).toList(), 2))
            .with("key", key)
            .render();
    parts.add(
        new Part(
            title, path -> Action.Sql.redshift(path + ".sql", text, Transaction.ONE), List.of()));
    together("Give " + shown + " its owner and comments again", descriptions(true));
  }

  private List<String> descriptions(boolean all) {
    List<String> statements = new ArrayList<>();
    if (!after.get(State.OWNER).isEmpty() && (all || change.changes(State.OWNER))) {
      statements.add("ALTER TABLE " + table + " OWNER TO " + REDSHIFT.name(after.get(State.OWNER)));
    }
    if (all ? !after.get(State.COMMENT).isEmpty() : change.changes(State.COMMENT)) {
      statements.add("COMMENT ON TABLE " + table + " IS " + comment(after.get(State.COMMENT)));
    }
    for (String column : after.columns().keySet()) {
      if (all
          ? !after.get(column, State.COMMENT).isEmpty()
          : change.changes(column, State.COMMENT)) {
        statements.add(
            "COMMENT ON COLUMN "
                + table
                + "."
                + quoted(column)
                + " IS "
                + comment(after.get(column, State.COMMENT)));
      }
    }
    return statements;
  }

  /** Text is never cast to text: a cast cuts a long value, where a plain insert fails. */
  private String converted(String column) {
    String from = before.get(change.former(column), State.TYPE);
    String to = after.get(column, State.TYPE);
    String value = formerName(column);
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

  private void together(String title, List<String> statements) {
    for (int start = 0; start < statements.size(); start += Action.Sql.MOST_IN_A_TRANSACTION) {
      parts.add(
          Part.redshift(
              title,
              statements.subList(
                  start, Math.min(statements.size(), start + Action.Sql.MOST_IN_A_TRANSACTION)),
              Transaction.ONE));
    }
  }

  private void alone(String title, String statement, String tolerated) {
    parts.add(
        Part.redshift(
            title + ", outside a transaction", List.of(statement), Transaction.NONE, tolerated));
  }

  private String definition(String column) {
    Optional<Encoding> encoding =
        Json.unlessEmpty(after.get(column, State.ENCODE)).map(Encoding::valueOf);
    return TableSteps.definition(
        after.nameOf(column),
        after.get(column, State.TYPE),
        encoding,
        !after.get(column, State.NOT_NULL).isEmpty());
  }

  private String quoted(String column) {
    return REDSHIFT.name(after.nameOf(column));
  }

  private String formerName(String column) {
    return REDSHIFT.name(before.nameOf(change.former(column)));
  }

  private static TableLayout layout(State state, UnaryOperator<String> name) {
    List<String> sortKey =
        state.columnsWith(State.SORT_KEY).stream()
            .sorted(
                Comparator.comparingInt(
                    column -> Integer.parseInt(state.get(column, State.SORT_KEY))))
            .map(name)
            .toList();
    return new TableLayout(
        Json.unlessEmpty(state.get(State.STYLE))
            .map(TableLayout.Style::valueOf)
            .orElse(TableLayout.Style.AUTO),
        state.columnsWith(State.DIST_KEY).stream().findFirst().map(name).orElse(""),
        sortKey);
  }

  private static String name(State state) {
    return REDSHIFT.name(state.get(State.SCHEMA), state.get(State.NAME));
  }

  private static String comment(String text) {
    return text.isEmpty() ? "NULL" : REDSHIFT.text(text);
  }
}
