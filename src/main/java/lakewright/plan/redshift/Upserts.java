package lakewright.plan.redshift;

import static lakewright.render.SqlDialect.REDSHIFT;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.model.Load;
import lakewright.model.NativeColumn;
import lakewright.plan.source.RowOrder;
import lakewright.render.Sql;
import lakewright.render.SqlValues;
import lakewright.text.Dms;

/** The template values for the part of an upsert that merges the stage into the table. */
final class Upserts {

  private final Load load;
  private final OwnColumns own;

  /** What orders rows before their partitions do. */
  private final List<Sql> latestBy;

  private final RowOrder order;

  private Upserts(Load load, OwnColumns own) {
    this.load = load;
    this.own = own;
    this.latestBy =
        load.latestBy().equals(load.timeColumns())
            ? List.of()
            : LoadSteps.quotedNames(load.latestBy());
    this.order = new RowOrder(REDSHIFT, latestBy, load.ties());
  }

  static SqlValues of(Load load, OwnColumns own) {
    return new Upserts(load, own).values();
  }

  /** Whether the stage has rows that hold only a key and its place in the order. */
  static boolean stagesDeletes(Load load) {
    return load.deletes().isPresent() || load.deletedKeys().isPresent();
  }

  /** Whether a row may lack every column of latest_by. DMS's order is computed, and never does. */
  private boolean mayBeUndated() {
    return !latestBy.isEmpty()
        && load.latestBy().stream()
            .noneMatch(
                column ->
                    column.notNull() || (load.source().isDms() && column.name().equals(Dms.ORDER)));
  }

  private SqlValues values() {
    SqlValues values =
        new SqlValues()
            .with("key", LoadSteps.quotedNames(load.key()))
            .with("partitioned", !load.timeColumns().isEmpty())
            .with("undated", Optional.of(order.undated()).filter(unused -> mayBeUndated()))
            .with("passes", mayBeUndated() && load.ties() == Load.Ties.FAIL)
            .with(
                "arrival",
                order.byArrival(
                    PartitionTimes.inTable(load).map(PartitionTimes::moment), own.stored()))
            .with("order", Sql.wrapped(newestFirst(), 6))
            .with("tie", load.ties() == Load.Ties.FAIL ? Optional.of(tie()) : Optional.empty());
    if (stagesDeletes(load)) {
      values
          .with("isDelete", load.deletes().map(Upserts::isDelete))
          .with("definition", load.target().columns().stream().map(this::staged).toList())
          .with("placing", Sql.join(", ", LoadSteps.quotedNames(placing())))
          .with(
              "deletedKeys",
              load.deletedKeys().map(keys -> REDSHIFT.name(keys.schema(), keys.table())));
    }
    return values;
  }

  private Sql staged(NativeColumn column) {
    return TableDdl.definition(
        column.name(), column.type(), Optional.empty(), load.key().contains(column));
  }

  /** The columns that give a row its key and its place in the order. */
  private List<NativeColumn> placing() {
    return Stream.of(load.key(), load.latestBy(), load.timeColumns())
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  private List<Sql> newestFirst() {
    List<NativeColumn> decided = placing();
    return order.newestFirst(
        own.age(),
        load.deletes().map(unused -> own.deleted()),
        load.target().columns().stream()
            .filter(column -> column.isComparable() && !decided.contains(column))
            .map(column -> REDSHIFT.name(column.name())));
  }

  private SqlValues tie() {
    String names = load.key().stream().map(NativeColumn::name).collect(Collectors.joining(", "));
    return new SqlValues()
        .with("unordered", unordered())
        .with("otherUndated", order.undated(Sql.of("other.")))
        .with(
            "message",
            Sql.of(
                "? || MIN(?)\n    || ?",
                REDSHIFT.text("Rows of " + load.name() + " with " + names + " = "),
                Sql.join(" || ', ' || ", load.key().stream().map(Upserts::shown).toList()),
                order.tieMessage(load.source().isDms())));
  }

  /** Whether latest_by fails to put the winner after the other row. */
  private Optional<Sql> unordered() {
    if (latestBy.size() <= 1) {
      return latestBy.stream()
          .findFirst()
          .map(column -> Sql.of("COALESCE(other.? = winner.?, TRUE)", column, column));
    }
    List<Sql> equal =
        latestBy.stream()
            .map(
                column ->
                    Sql.of(
                        "(other.? = winner.? OR (other.? IS NULL AND winner.? IS NULL))",
                        column,
                        column,
                        column,
                        column))
            .toList();
    return Optional.of(
        Sql.of(
            "(\n    (?)\n    OR (?)\n    OR (?)\n  )",
            order.undated(Sql.of("other.")),
            order.undated(Sql.of("winner.")),
            Sql.join("\n      AND ", equal)));
  }

  /** A key's value in a message, which ends up in logs and alarms. */
  private static Sql shown(NativeColumn column) {
    Sql value = Sql.of("winner.?", REDSHIFT.name(column.name()));
    if (!column.source().pii().isEmpty()) {
      return Sql.of("CAST('(personal data)' AS VARCHAR)");
    }
    return LoadSteps.asText(value, column);
  }

  static Sql isDelete(Load.Deletes deletes) {
    Sql column = REDSHIFT.name(deletes.column().name());
    Sql values = Sql.join(", ", deletes.values().stream().map(REDSHIFT::text).toList());
    return switch (deletes.test()) {
      case IN -> Sql.of(deletes.values().size() == 1 ? "? = ?" : "? IN (?)", column, values);
      case NOT_IN -> Sql.of("? NOT IN (?)", column, values);
      case IS_NULL -> Sql.of("? IS NULL", column);
      case IS_NOT_NULL -> Sql.of("? IS NOT NULL", column);
    };
  }
}
