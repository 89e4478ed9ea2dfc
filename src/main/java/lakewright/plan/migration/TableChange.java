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
import lakewright.plan.redshift.TableSql;
import lakewright.render.Json;

/** One change of a native table in Redshift's terms, for an alteration and a rebuild alike. */
final class TableChange {
  private static final Set<String> FIXES_LENGTH =
      Set.of("BYTEDICT", "RUNLENGTH", "TEXT255", "TEXT32K");

  private final Track.Migration change;
  private final State before;
  private final State after;

  TableChange(Track.Migration change) {
    this.change = change;
    this.before = change.before();
    this.after = change.after();
  }

  String name() {
    return name(after);
  }

  private static String name(State state) {
    return REDSHIFT.name(state.get(State.SCHEMA), state.get(State.NAME));
  }

  String formerName() {
    return name(before);
  }

  String formerName(String column) {
    return REDSHIFT.name(before.nameOf(change.former(column)));
  }

  String shown() {
    return after.shown();
  }

  boolean needsRebuild() {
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

  boolean changesKey() {
    return !Set.copyOf(before.columnsWith(State.KEY))
        .equals(
            after.columnsWith(State.KEY).stream().map(change::former).collect(Collectors.toSet()));
  }

  boolean isRenamed(String column) {
    return !before.nameOf(change.former(column)).equals(after.nameOf(column));
  }

  boolean isResized(String column) {
    return change.changes(column, State.TYPE)
        && before.get(change.former(column), State.TYPE).startsWith("VARCHAR(")
        && after.get(column, State.TYPE).startsWith("VARCHAR(")
        && !FIXES_LENGTH.contains(after.get(column, State.ENCODE));
  }

  List<String> descriptions(boolean all) {
    List<String> statements = new ArrayList<>();
    if (!after.get(State.OWNER).isEmpty() && (all || change.changes(State.OWNER))) {
      statements.add(TableSql.owner(name(), after.get(State.OWNER)));
    }
    if (all ? !after.get(State.COMMENT).isEmpty() : change.changes(State.COMMENT)) {
      statements.add(TableSql.comment(name(), after.get(State.COMMENT)));
    }
    for (String column : after.columns().keySet()) {
      if (all
          ? !after.get(column, State.COMMENT).isEmpty()
          : change.changes(column, State.COMMENT)) {
        statements.add(
            TableSql.comment(name(), after.nameOf(column), after.get(column, State.COMMENT)));
      }
    }
    return statements;
  }

  String definition(String column) {
    Optional<Encoding> encoding =
        Json.unlessEmpty(after.get(column, State.ENCODE)).map(Encoding::valueOf);
    return TableSql.definition(
        after.nameOf(column),
        after.get(column, State.TYPE),
        encoding,
        !after.get(column, State.NOT_NULL).isEmpty());
  }

  String quoted(String column) {
    return REDSHIFT.name(after.nameOf(column));
  }

  static TableLayout layout(State state, UnaryOperator<String> name) {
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
}
