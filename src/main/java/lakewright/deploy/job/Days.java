package lakewright.deploy.job;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import lakewright.deploy.steps.Range;
import lakewright.model.DayBatch;
import lakewright.naming.Placeholders;
import org.jspecify.annotations.Nullable;

/** A range of UTC days, with both ends. It is empty if the first is after the last. */
public record Days(LocalDate from, LocalDate to) {
  /** The days that a step stands for when nobody gives any. */
  public static Days of(Range range, Instant now) {
    LocalDate today = LocalDate.ofInstant(now, ZoneOffset.UTC);
    if (range.windowSeconds() > 0) {
      return back(range.windowSeconds(), now);
    }
    return new Days(
        range.from().isEmpty() ? today : LocalDate.parse(range.from()),
        range.to().isEmpty() ? today : LocalDate.parse(range.to()));
  }

  /** Widens the days to whole units, and cuts them into consecutive pieces. */
  public List<Days> pieces(@Nullable DayBatch batch) {
    if (from.isAfter(to)) {
      return List.of();
    }
    return DayBatch.cut(from, to, Optional.ofNullable(batch)).stream()
        .map(piece -> new Days(piece.first(), piece.last()))
        .toList();
  }

  /** Puts the days in the place of a statement's placeholders. */
  public String fill(String statement) {
    String filled =
        statement
            .replace(Placeholders.FROM, from.toString())
            .replace(Placeholders.TO, to.toString());
    for (String field : Placeholders.DAY_FIELDS) {
      String value = DateTimeFormatter.ofPattern(field, Locale.ROOT).format(from);
      filled = filled.replace(Placeholders.ofDayField(field), value);
    }
    return filled;
  }

  static Days back(long seconds, Instant now) {
    return new Days(
        LocalDate.ofInstant(now.minusSeconds(seconds), ZoneOffset.UTC),
        LocalDate.ofInstant(now, ZoneOffset.UTC));
  }

  @Override
  public String toString() {
    return from.equals(to) ? from.toString() : from + " to " + to;
  }
}
