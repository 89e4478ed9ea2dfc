package lakewright.plan.migration;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.model.Origin;
import lakewright.model.history.History;
import lakewright.model.history.IcebergTableState;
import lakewright.model.history.NativeTableState;
import lakewright.model.history.ObjectKind;
import lakewright.model.history.Shape;
import lakewright.model.history.State;
import lakewright.model.history.TableState;
import lakewright.model.history.Timeline;
import lakewright.types.IcebergDdl;

/**
 * An object whose changes the ledger counts.
 *
 * @param name in the ledger
 * @param hashes of states 1 to n
 * @param shape today's; empty once it is dropped
 */
public record LedgerObject(
    String name, Kind kind, Origin origin, List<String> hashes, Optional<Shape> shape) {

  /** What the account knows it as. */
  public enum Kind {
    TABLE,
    VIEW,
    SCHEMA
  }

  /** Those of an environment, the retired ones included. */
  public static List<LedgerObject> all(History history) {
    List<LedgerObject> objects = new ArrayList<>();
    for (History.Entry entry : history.entries()) {
      Timeline<?> timeline = entry.timeline();
      kindOf(timeline.state())
          .ifPresent(
              kind ->
                  objects.add(
                      new LedgerObject(
                          nameOf(timeline),
                          kind,
                          entry.origin(),
                          timeline.hashes(),
                          shapeOf(timeline.state()))));
    }
    return objects;
  }

  /** Its start says which ledger holds it. */
  public static String nameOf(Timeline<?> timeline) {
    boolean inCatalog =
        ObjectKind.IN_ICEBERG.contains(timeline.kind())
            || timeline.kind().equals(ObjectKind.GLUE_TABLE);
    return (inCatalog ? "catalog/" : "redshift/") + timeline.kind() + "/" + timeline.id();
  }

  static Optional<Shape> shapeOf(State state) {
    return state.retired() == State.Status.DROPPED ? Optional.empty() : shapeUnder(state);
  }

  private static Optional<Kind> kindOf(State state) {
    if (state instanceof TableState) {
      return Optional.of(Kind.TABLE);
    }
    return shapeUnder(state).map(shape -> shape.name().isEmpty() ? Kind.SCHEMA : Kind.VIEW);
  }

  private static Optional<Shape> shapeUnder(State state) {
    Map<String, String> columns = new LinkedHashMap<>();
    if (state instanceof NativeTableState table) {
      table
          .columns()
          .forEach(
              (name, column) ->
                  columns.put(
                      table.nameOf(name), column.type() + (column.notNull() ? " NOT NULL" : "")));
      return Optional.of(new Shape("", table.schema(), table.name(), columns, "", "", ""));
    }
    if (state instanceof IcebergTableState table) {
      table
          .columns()
          .forEach((name, column) -> columns.put(name, IcebergDdl.spelled(column.type())));
      return Optional.of(
          new Shape(
              table.tableName().bucket(),
              table.schema(),
              table.name(),
              columns,
              "",
              "",
              table.location()));
    }
    if (state instanceof State.View view) {
      return Optional.of(new Shape("", view.schema(), view.name(), columns, "", "", ""));
    }
    return state instanceof State.ExternalSchema schema
        ? Optional.of(
            new Shape("", schema.name(), "", columns, schema.database(), schema.role(), ""))
        : Optional.empty();
  }
}
