package lakewright.plan.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lakewright.model.Load;
import lakewright.render.Sql;
import lakewright.render.SqlDialect;
import lakewright.text.Dms;

/**
 * Decides which of a key's rows is the newest. Upserts in Redshift and merges in Athena share it,
 * so that both copies of a dataset keep the same row.
 *
 * @param latestBy the columns that order rows before their partitions do
 */
public record RowOrder(SqlDialect dialect, List<Sql> latestBy, Load.Ties ties) {
  /** Where any row will do, their values choose, so that every run picks the same. */
  private static final int MOST_TIE_BREAKERS = 100;

  /** The last to arrive first. Takes the time of a row's partition, and whether it is stored. */
  public Sql byArrival(Optional<Sql> time, Sql stored) {
    List<Sql> order = new ArrayList<>();
    time.ifPresent(value -> order.add(descending(value)));
    order.add(stored);
    if (ties == Load.Ties.ANY && !latestBy.isEmpty()) {
      order.add(Sql.of(inRedshift() ? "CASE WHEN ? THEN 1 ELSE 0 END" : "?", undated()));
    }
    return Sql.join(", ", order);
  }

  /** The newest first. A row's age is its place {@link #byArrival}, from 1. */
  public List<Sql> newestFirst(Sql age, Optional<Sql> deleted, Stream<Sql> tieBreakers) {
    List<Sql> order = new ArrayList<>();
    if (!latestBy.isEmpty()) {
      Sql cameLast = Sql.of("? AND ? = 1", undated(), age);
      order.add(Sql.of(inRedshift() ? "CASE WHEN ? THEN 0 ELSE 1 END" : "(?) DESC", cameLast));
      latestBy.forEach(column -> order.add(descending(column)));
    }
    order.add(age);
    if (ties == Load.Ties.ANY) {
      deleted.ifPresent(column -> order.add(Sql.of("? DESC", column)));
      // Redshift's DESC puts NULL first without being told.
      tieBreakers
          .limit(MOST_TIE_BREAKERS)
          .forEach(
              column -> order.add(Sql.of(inRedshift() ? "? DESC" : "? DESC NULLS FIRST", column)));
    }
    return order;
  }

  /** Whether a row lacks every column of latest_by. */
  public Sql undated() {
    return undated(Sql.EMPTY);
  }

  /** The same, given a table's alias and its dot. */
  public Sql undated(Sql alias) {
    return Sql.join(
        " AND ", latestBy.stream().map(column -> Sql.of("?? IS NULL", alias, column)).toList());
  }

  /** What follows a key's values in the message that its rows tie. */
  public Sql tieMessage(boolean dms) {
    String remedy =
        dms
            ? Dms.TIE_REMEDY
            : (latestBy.isEmpty() ? "set latest_by to" : "add to latest_by")
                + " a column that does, such as a change sequence, or write ties: any";
    return dialect.text(" differ, and nothing says which is newest: " + remedy);
  }

  private boolean inRedshift() {
    return dialect == SqlDialect.REDSHIFT;
  }

  private static Sql descending(Sql value) {
    return Sql.of("? DESC NULLS LAST", value);
  }
}
