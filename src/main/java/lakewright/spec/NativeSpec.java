package lakewright.spec;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import lakewright.model.Load;
import lakewright.model.TableLayout;

/** The keys of a dataset's native Redshift table. */
public final class NativeSpec {
  static final Shape SHAPE = new Shape("a native table");

  public static final Key<Interpolated> SCHEMA =
      SHAPE.optional(
          "schema", Kinds.INTERPOLATED, "The Redshift schema. Default: the dataset's database.");
  public static final Key<Interpolated> TABLE =
      SHAPE.optional(
          "table", Kinds.INTERPOLATED, "The table's name. Default: that of the Glue table.");
  public static final Key<Load.Mode> LOAD =
      SHAPE.required(
          "load",
          Kinds.choice(Load.Mode.values()),
          "How rows are loaded: replace, append, upsert or snapshot.");
  public static final Key<List<Text>> KEY =
      SHAPE.list("key", Kinds.TEXT, "For upsert, the columns that identify a row.");
  public static final Key<List<Text>> LATEST_BY =
      SHAPE.list(
          "latest_by",
          Kinds.TEXT,
          "For upsert, the columns whose greatest value marks the newest row. Default: the time partition.");
  public static final Key<Load.Ties> TIES =
      SHAPE.withDefault(
          "ties",
          Kinds.choice(Load.Ties.values()),
          Load.Ties.FAIL,
          "For upsert, when rows of a key differ and nothing says which is newest: fail, or keep any of them.");
  public static final Key<Duration> WINDOW =
      SHAPE.optional(
          "window",
          Kinds.DURATION,
          "For append and upsert, how late a day's files may come. Default: every run reads all partitions.");
  public static final Key<Text> DELETE_WHEN =
      SHAPE.optional(
          "delete_when",
          Kinds.TEXT,
          "For upsert, marks the rows that are deletes: op = 'D', op IN ('D', 'X'), deleted_at IS NOT NULL or is_deleted.");
  public static final Key<Integer> MAX_SHRINK =
      SHAPE.optional(
          "max_shrink",
          Kinds.scalar("a percentage such as 90%", NativeSpec::percentage),
          "For replace and snapshot, the share of its rows that the table may lose in one load. Default: 50%.");
  public static final Key<List<Text>> MAY_BE_EMPTY =
      SHAPE.list(
          "may_be_empty",
          Kinds.TEXT,
          "Columns that may be NULL in all the newest rows. In any other column, a load by name treats that as a renamed column, and fails.");
  public static final Key<Load.Via> VIA =
      SHAPE.optional(
          "via",
          Kinds.choice(Load.Via.values()),
          "Loads by position with COPY, or by name through the external table. Default: COPY wherever it is safe, followed by a check that reads by name. Writing copy turns that check off.");
  public static final Key<TableLayout.Style> DIST_STYLE =
      SHAPE.optional(
          "dist_style",
          Kinds.choice(TableLayout.Style.values()),
          "The distribution style. Default: key with dist_key, else auto.");
  public static final Key<Text> DIST_KEY =
      SHAPE.optional("dist_key", Kinds.TEXT, "The distribution column.");
  public static final Key<List<Text>> SORT_KEY =
      SHAPE.list("sort_key", Kinds.TEXT, "The columns of the compound sort key.");
  public static final Key<Boolean> ENCODINGS =
      SHAPE.withDefault(
          "encodings",
          Kinds.BOOLEAN,
          false,
          "Names an encoding for every column instead of leaving them to Redshift.");
  public static final Key<Interpolated> OWNER =
      SHAPE.optional("owner", Kinds.INTERPOLATED, "The database user who owns the table.");

  static {
    SHAPE.bearOn(
        Bearing.ROWS,
        LOAD,
        KEY,
        LATEST_BY,
        TIES,
        WINDOW,
        DELETE_WHEN,
        MAX_SHRINK,
        MAY_BE_EMPTY,
        VIA);
    SHAPE.bearOn(Bearing.ACCESS, OWNER);
  }

  private NativeSpec() {}

  private static Optional<Integer> percentage(Text text) {
    return Optional.of(text.value())
        .filter(written -> written.matches("(\\d{1,2}|100) ?%"))
        .map(written -> Integer.valueOf(written.replaceAll("\\D", "")));
  }
}
