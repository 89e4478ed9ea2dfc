package lakewright.plan.migration;

import static lakewright.render.SqlDialect.REDSHIFT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.model.TableLayout;
import lakewright.model.history.Change;
import lakewright.model.history.ColumnMatch;
import lakewright.model.history.Migration;
import lakewright.model.history.NativeTableState;
import lakewright.model.history.State;
import lakewright.plan.Action;
import lakewright.plan.Action.Transaction;
import lakewright.plan.Scripts;
import lakewright.plan.redshift.TableDdl;
import lakewright.render.Lines;
import lakewright.render.Script;
import lakewright.render.Sql;
import lakewright.support.Chunks;

/** Renders a migration of a native table: by ALTER TABLE where Redshift can, else by a rebuild. */
final class TableMigration {
  private static final int MOST_NAMED = 5;

  private final Migration<NativeTableState> migration;
  private final NativeTableState before;
  private final NativeTableState after;
  private final List<Change> changes;
  private final Sql table;
  private final String shown;
  private final List<Part> parts = new ArrayList<>();

  private TableMigration(Migration<NativeTableState> migration) {
    this.migration = migration;
    this.before = migration.before();
    this.after = migration.after();
    this.changes = migration.changes();
    this.table = REDSHIFT.name(after.schema(), after.name());
    this.shown = after.tableName().shown();
  }

  static List<Part> parts(Migration<NativeTableState> migration) {
    return new TableMigration(migration).render();
  }

  private List<Part> render() {
    if (after.retired() == State.Status.DROPPED) {
      parts.add(
          Part.redshift(
                  "Drop the retired table " + shown + ", with all its rows",
                  List.of(Sql.of("DROP TABLE IF EXISTS ?", table)),
                  Transaction.ONE)
              .losing(true));
    } else if (before.retired() == State.Status.DROPPED) {
      parts.add(creation());
      together("Give " + shown + " its declared owner and comments", descriptions(true));
    } else if (changes.stream()
        .anyMatch(change -> change.accept(new NeedsRebuild(before, after)))) {
      parts.add(TableRebuild.part(migration));
      together("Give " + shown + " its declared owner and comments", descriptions(true));
    } else {
      alter();
    }
    return parts;
  }

  /** Frees the table's name for another, until the rest of the migration gives it its own. */
  static Part parking(NativeTableState table, String parked) {
    return Part.redshift(
        Part.parking(table, parked), List.of(rename(table, parked)), Transaction.ONE);
  }

  private static Sql rename(NativeTableState table, String to) {
    return Sql.of(
        "ALTER TABLE ? RENAME TO ?",
        REDSHIFT.name(table.schema(), table.name()),
        REDSHIFT.name(to));
  }

  private Part creation() {
    Script script =
        REDSHIFT.script(
            "redshift/table.sql",
            Part.RECORDS,
            TableRebuild.shape(after).with("table", table).with("descriptions", List.of()));
    return new Part(
        "Create the dropped table " + shown + " again",
        path -> Action.Sql.redshift(path + ".sql", script, Transaction.ONE),
        List.of(),
        false);
  }

  private void alter() {
    together("Alter the table " + shown + ": " + summary(), namesAndNewColumns());
    Change.only(Change.ColumnRetyped.class, changes).forEach(this::resize);
    Change.only(Change.LayoutChanged.class, changes).forEach(change -> layOut(change.part()));
    Chunks.of(
            Change.only(Change.ColumnDropped.class, changes).stream()
                .map(change -> before.nameOf(change.column()))
                .toList(),
            Action.Sql.MOST_IN_A_TRANSACTION)
        .forEach(this::drop);
    if (parts.isEmpty()) {
      together(Part.nothingToDo(migration, shown), List.of(Sql.of("SELECT 1")));
    }
  }

  private String summary() {
    List<String> actions = new ArrayList<>();
    if (!before.name().equals(after.name())) {
      actions.add("rename it from " + before.name());
    }
    Change.only(Change.ColumnRenamed.class, changes)
        .forEach(change -> actions.add("rename " + change.from() + " to " + change.to()));
    Change.only(Change.ColumnAdded.class, changes)
        .forEach(change -> actions.add("add " + after.nameOf(change.column())));
    if (!descriptions(false).isEmpty()) {
      actions.add("set its owner or comments");
    }
    return Lines.firstFew(actions, MOST_NAMED);
  }

  /** The table has its columns' new names by now, and still its former keys. */
  private void resize(Change.ColumnRetyped change) {
    String name = after.nameOf(change.column());
    Map<String, String> renamed = new HashMap<>();
    Change.only(Change.ColumnRenamed.class, changes)
        .forEach(each -> renamed.put(each.from(), each.to()));
    TableLayout layout =
        before.layout(column -> renamed.getOrDefault(before.nameOf(column), before.nameOf(column)));
    parts.add(
        freeing(
            "Make " + name + " of " + shown + " a " + change.to() + ", outside a transaction",
            List.of(
                Sql.of(
                    "ALTER TABLE ? ALTER COLUMN ? TYPE ?",
                    table,
                    REDSHIFT.name(name),
                    after.column(change.column()).type().sql())),
            frees(List.of(name), true, layout)));
  }

  private void drop(List<String> names) {
    parts.add(
        freeing(
            "Drop columns of "
                + shown
                + ", with their values: "
                + Lines.firstFew(names, MOST_NAMED),
            names.stream()
                .map(name -> Sql.of("ALTER TABLE ? DROP COLUMN ?", table, REDSHIFT.name(name)))
                .toList(),
            frees(names, false, after.layout(after::nameOf))));
  }

  private static Part freeing(String title, List<Sql> statements, Action.Frees frees) {
    String note = title + ". If a key is in the way, lakewright apply lifts it meanwhile.";
    Transaction transaction = frees.resizes() ? Transaction.NONE : Transaction.ONE;
    return new Part(
        title,
        path ->
            Scripts.redshift(path + ".sql", Part.RECORDS, note, statements, transaction)
                .freeing(frees),
        frees.resizes() ? List.of("should be different from") : List.of(),
        !frees.resizes());
  }

  private Action.Frees frees(List<String> names, boolean resizes, TableLayout layout) {
    boolean encodesItself =
        after.columns().values().stream().allMatch(column -> column.encode() == null);
    return new Action.Frees(
        after.schema(),
        after.name(),
        names,
        resizes,
        Optional.of(distribution(layout))
            .filter(unused -> layout.style() != TableLayout.Style.EVEN),
        sortKey(layout),
        Optional.of(Sql.of("ALTER TABLE ? ALTER ENCODE AUTO", table))
            .filter(unused -> resizes && encodesItself));
  }

  private List<Sql> namesAndNewColumns() {
    List<Sql> statements = new ArrayList<>();
    if (!before.name().equals(after.name())) {
      statements.add(rename(before, after.name()));
    }
    for (Change.ColumnRenamed change : Change.only(Change.ColumnRenamed.class, changes)) {
      statements.add(
          Sql.of(
              "ALTER TABLE ? RENAME COLUMN ? TO ?",
              table,
              REDSHIFT.name(change.from()),
              REDSHIFT.name(change.to())));
    }
    for (Change.ColumnAdded change : Change.only(Change.ColumnAdded.class, changes)) {
      statements.add(
          Sql.of(
              "ALTER TABLE ? ADD COLUMN ?",
              table,
              TableRebuild.definition(after, change.column())));
    }
    statements.addAll(descriptions(false));
    return statements;
  }

  private void layOut(Change.Layout part) {
    TableLayout layout = after.layout(after::nameOf);
    if (part == Change.Layout.DISTRIBUTION) {
      alone("Distribute " + shown + " anew", distribution(layout), "already");
    } else {
      alone("Sort " + shown + " anew", sortKey(layout), "already");
    }
  }

  private Sql distribution(TableLayout layout) {
    Sql key =
        layout.distKey().isEmpty()
            ? Sql.EMPTY
            : Sql.of(" DISTKEY ?", REDSHIFT.name(layout.distKey()));
    return Sql.of("ALTER TABLE ? ALTER DISTSTYLE ??", table, Sql.keyword(layout.style()), key);
  }

  private Sql sortKey(TableLayout layout) {
    Sql key =
        layout.sortKey().isEmpty()
            ? Sql.of("AUTO")
            : Sql.of("(?)", Sql.join(", ", REDSHIFT.names(layout.sortKey())));
    return Sql.of("ALTER TABLE ? ALTER SORTKEY ?", table, key);
  }

  /** The owner and comments that the table lacks. A new or rebuilt table lacks them all. */
  private List<Sql> descriptions(boolean rebuilt) {
    List<Sql> statements = new ArrayList<>();
    if (!after.owner().isEmpty() && (rebuilt || !after.owner().equals(before.owner()))) {
      statements.add(TableDdl.owner(table, after.owner()));
    }
    if (!after.comment().equals(rebuilt ? "" : before.comment())) {
      statements.add(TableDdl.comment(table, after.comment()));
    }
    ColumnMatch columns = new ColumnMatch(before, after, migration.renamed());
    after
        .columns()
        .forEach(
            (name, column) -> {
              String former = columns.former(name);
              if (!column
                  .comment()
                  .equals(rebuilt || former.isEmpty() ? "" : before.column(former).comment())) {
                statements.add(TableDdl.comment(table, after.nameOf(name), column.comment()));
              }
            });
    return statements;
  }

  private void together(String title, List<Sql> statements) {
    Chunks.of(statements, Action.Sql.MOST_IN_A_TRANSACTION)
        .forEach(some -> parts.add(Part.redshift(title, some, Transaction.ONE)));
  }

  private void alone(String title, Sql statement, String tolerated) {
    parts.add(
        Part.redshift(
            title + ", outside a transaction", List.of(statement), Transaction.NONE, tolerated));
  }
}
