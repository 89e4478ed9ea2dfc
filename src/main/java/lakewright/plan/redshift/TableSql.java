package lakewright.plan.redshift;

import static lakewright.render.Dialect.REDSHIFT;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lakewright.model.Encoding;
import lakewright.model.TableLayout;

/** Spells the parts of a native table that its creation and its migrations share. */
public final class TableSql {
  private TableSql() {}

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

  /** Takes the quoted name of the table or view. */
  public static String owner(String table, String owner) {
    return "ALTER TABLE " + table + " OWNER TO " + REDSHIFT.name(owner);
  }

  /** Empty text removes the comment. */
  public static String comment(String table, String text) {
    return "COMMENT ON TABLE " + table + " IS " + textOrNull(text);
  }

  public static String comment(String table, String column, String text) {
    return "COMMENT ON COLUMN " + table + "." + REDSHIFT.name(column) + " IS " + textOrNull(text);
  }

  private static String textOrNull(String text) {
    return text.isEmpty() ? "NULL" : REDSHIFT.text(text);
  }
}
