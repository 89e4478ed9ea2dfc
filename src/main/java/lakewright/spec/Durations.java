package lakewright.spec;

import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lakewright.naming.Names;

/** Lengths of time as specs write them. */
public final class Durations {
  private static final Pattern SPAN =
      Pattern.compile("(\\d{1,6}) ?(m|min|minutes?|h|hours?|d|days?|w|weeks?)");

  private Durations() {}

  static Optional<Duration> read(Text text) {
    // A capital M may mean months, so it is not taken for minutes.
    Matcher span = SPAN.matcher(text.value().endsWith("M") ? "" : Names.fold(text.value()));
    if (!span.matches()) {
      return Optional.empty();
    }
    long amount = Long.parseLong(span.group(1));
    return Optional.of(
        switch (span.group(2).charAt(0)) {
          case 'm' -> Duration.ofMinutes(amount);
          case 'h' -> Duration.ofHours(amount);
          case 'd' -> Duration.ofDays(amount);
          default -> Duration.ofDays(7 * amount);
        });
  }

  /** In the largest unit that is exact. */
  public static String written(Duration time) {
    return time.toMinutesPart() > 0
        ? time.toMinutes() + "m"
        : time.toHoursPart() > 0 ? time.toHours() + "h" : time.toDays() + "d";
  }
}
