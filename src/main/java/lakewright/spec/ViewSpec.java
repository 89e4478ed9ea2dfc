package lakewright.spec;

import java.util.List;
import lakewright.model.TableLayout;

/** The keys of a view. */
public final class ViewSpec {
  static final Shape SHAPE = new Shape("a view");

  public static final Key<Interpolated> SCHEMA =
      SHAPE.required("schema", Kinds.INTERPOLATED, "The Redshift schema.");
  public static final Key<Interpolated> VIEW =
      SHAPE.optional(
          "view", Kinds.INTERPOLATED, "The view's name in Redshift. Default: the entry's name.");
  public static final Key<Text> SQL =
      SHAPE.required("sql", Kinds.TEXT, "The file that holds its query.");
  public static final Key<Boolean> MATERIALIZED =
      SHAPE.withDefault(
          "materialized",
          Kinds.BOOLEAN,
          true,
          "Whether it stores its rows. If not, it is a late-binding view.");
  public static final Key<Refresh> REFRESH =
      SHAPE.withDefault(
          "refresh",
          Kinds.choice(Refresh.values()),
          Refresh.SCHEDULED,
          "Who refreshes it: a pipeline (scheduled), Redshift (auto) or you (manual).");
  public static final Key<Boolean> INCREMENTAL =
      SHAPE.withDefault(
          "incremental",
          Kinds.BOOLEAN,
          true,
          "Set it to false to accept that every refresh computes the whole view again.");
  public static final Key<TableLayout.Style> DIST_STYLE =
      SHAPE.optional(
          "dist_style",
          Kinds.choice(
              new TableLayout.Style[] {
                TableLayout.Style.EVEN, TableLayout.Style.KEY, TableLayout.Style.ALL
              }),
          "The distribution style. Default: key with dist_key, else even.");
  public static final Key<Text> DIST_KEY =
      SHAPE.optional("dist_key", Kinds.TEXT, "The output column that rows are distributed by.");
  public static final Key<List<Text>> SORT_KEY =
      SHAPE.list("sort_key", Kinds.TEXT, "The output columns of the sort key.");
  public static final Key<List<Text>> USES =
      SHAPE.list(
          "uses",
          Kinds.TEXT,
          "The tables in its query that this project does not define, each as schema.table.");
  public static final Key<Boolean> PARSE =
      SHAPE.withDefault(
          "parse",
          Kinds.BOOLEAN,
          true,
          "Set it to false for a valid query that the SQL parser refuses. Its columns then go unchecked, and it has every PII class of its tables.");

  static {
    SHAPE.declare(EntrySpec.ENVIRONMENTS);
  }

  /** Who refreshes a materialized view. */
  public enum Refresh {
    SCHEDULED,
    AUTO,
    MANUAL
  }

  static {
    SHAPE.bearOn(Bearing.ACCESS, USES, PARSE);
    SHAPE.bearOn(Bearing.SCHEMA, SCHEMA, VIEW, MATERIALIZED, DIST_STYLE, DIST_KEY, SORT_KEY);
    SHAPE.bearOn(Bearing.RESOURCES, REFRESH, INCREMENTAL);
  }

  private ViewSpec() {}
}
