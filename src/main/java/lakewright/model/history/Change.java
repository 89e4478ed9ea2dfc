package lakewright.model.history;

import java.util.List;
import lakewright.model.Load;
import lakewright.types.DataType;
import lakewright.types.Widening;

/**
 * One difference between two states of an object. Migrations, refusals and the summary of a pull
 * request all read these. A column goes by its name in the catalog, after the change if it is kept.
 */
public sealed interface Change {

  /** What a change does to the rows that a table has. */
  enum Effect {
    /** Every row keeps every value. */
    KEEPS_ROWS,
    /** The migration fails, and changes nothing, if some row does not suit it. */
    CHECKS_ROWS,
    /** Values are dropped, rounded or cut. */
    LOSES_VALUES,
    /** Whole rows go, at once or with the next load. */
    LOSES_ROWS
  }

  Effect effect();

  <R> R accept(Visitor<R> visitor);

  /** Those of the changes that are of one kind. */
  static <C extends Change> List<C> only(Class<C> kind, List<Change> changes) {
    return changes.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Has no defaults, so that a new kind of change breaks the build wherever it is not handled. */
  interface Visitor<R> {
    R columnAdded(ColumnAdded change);

    R columnDropped(ColumnDropped change);

    R columnRenamed(ColumnRenamed change);

    R columnRetyped(ColumnRetyped change);

    R notNullChanged(NotNullChanged change);

    R encodingChanged(EncodingChanged change);

    R keyChanged(KeyChanged change);

    R layoutChanged(LayoutChanged change);

    R commentChanged(CommentChanged change);

    R ownerChanged(OwnerChanged change);

    R tableRenamed(TableRenamed change);

    R moved(Moved change);

    R redefined(Redefined change);

    R loadModeChanged(LoadModeChanged change);

    R retired(Retired change);
  }

  /** A setting that decides how rows are arranged. */
  enum Layout {
    DISTRIBUTION,
    SORT_KEY,
    PARTITION_BY,
    SORT_BY
  }

  /** The rows that the table has get NULL. */
  record ColumnAdded(String column, boolean notNull) implements Change {
    @Override
    public Effect effect() {
      return Effect.KEEPS_ROWS;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.columnAdded(this);
    }
  }

  /** Its values go with it. */
  record ColumnDropped(String column) implements Change {
    @Override
    public Effect effect() {
      return Effect.LOSES_VALUES;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.columnDropped(this);
    }
  }

  /** The names are those in the table itself. */
  record ColumnRenamed(String column, String from, String to) implements Change {
    @Override
    public Effect effect() {
      return Effect.KEEPS_ROWS;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.columnRenamed(this);
    }
  }

  /** It narrows if the new type does not hold every value of the old. */
  record ColumnRetyped(String column, String from, String to, boolean narrows) implements Change {
    public static ColumnRetyped of(String column, DataType from, DataType to) {
      return new ColumnRetyped(column, from.toString(), to.toString(), !Widening.isSafe(from, to));
    }

    @Override
    public Effect effect() {
      return narrows ? Effect.LOSES_VALUES : Effect.KEEPS_ROWS;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.columnRetyped(this);
    }
  }

  /** A column starts or ceases to refuse NULL. */
  record NotNullChanged(String column, boolean notNull) implements Change {
    @Override
    public Effect effect() {
      return notNull ? Effect.CHECKS_ROWS : Effect.KEEPS_ROWS;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.notNullChanged(this);
    }
  }

  /** A column is compressed in another way. */
  record EncodingChanged(String column) implements Change {
    @Override
    public Effect effect() {
      return Effect.KEEPS_ROWS;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.encodingChanged(this);
    }
  }

  /** Other columns identify a row, and none of their values may repeat. */
  record KeyChanged(List<String> from, List<String> to) implements Change {
    @Override
    public Effect effect() {
      return to.isEmpty() ? Effect.KEEPS_ROWS : Effect.CHECKS_ROWS;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.keyChanged(this);
    }
  }

  /** The rows are arranged in another way. */
  record LayoutChanged(Layout part) implements Change {
    @Override
    public Effect effect() {
      return Effect.KEEPS_ROWS;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.layoutChanged(this);
    }
  }

  /** The column is empty for the comment of the table itself. */
  record CommentChanged(String column) implements Change {
    @Override
    public Effect effect() {
      return Effect.KEEPS_ROWS;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.commentChanged(this);
    }
  }

  /** The spec names another owner, or none. With none, the table keeps the owner that it has. */
  record OwnerChanged() implements Change {
    @Override
    public Effect effect() {
      return Effect.KEEPS_ROWS;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.ownerChanged(this);
    }
  }

  /** It has another name, schema or table bucket. */
  record TableRenamed(TableName from, TableName to) implements Change {
    @Override
    public Effect effect() {
      return Effect.KEEPS_ROWS;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.tableRenamed(this);
    }
  }

  /** A Glue table reads another folder. No file moves with it. */
  record Moved(String from, String to) implements Change {
    @Override
    public Effect effect() {
      return Effect.LOSES_ROWS;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.moved(this);
    }
  }

  /** Made anew with no rows to lose: a view, an external schema, a Glue or a dropped table. */
  record Redefined() implements Change {
    @Override
    public Effect effect() {
      return Effect.KEEPS_ROWS;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.redefined(this);
    }
  }

  /** Some loads keep the rows of files that are gone, and others do not. */
  record LoadModeChanged(Load.Mode from, Load.Mode to) implements Change {
    private static boolean keepsOldRows(Load.Mode mode) {
      return switch (mode) {
        case APPEND, UPSERT -> true;
        case REPLACE, SNAPSHOT -> false;
      };
    }

    @Override
    public Effect effect() {
      return keepsOldRows(from) && !keepsOldRows(to) ? Effect.LOSES_ROWS : Effect.KEEPS_ROWS;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.loadModeChanged(this);
    }
  }

  /** The specs no longer have the object. */
  record Retired(boolean dropsRows) implements Change {
    @Override
    public Effect effect() {
      return dropsRows ? Effect.LOSES_ROWS : Effect.KEEPS_ROWS;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.retired(this);
    }
  }
}
