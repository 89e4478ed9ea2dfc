package lakewright.jobs.pipeline;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Every run of a schedule in 28 fixed years, which hold each way that a calendar can fall. */
final class Timetable {
  static final LocalDate FIRST_DAY = LocalDate.of(2026, 1, 1);
  static final LocalDate END = FIRST_DAY.plusYears(28);

  private static final int DAY = 24 * 60;

  /** Minutes count from a day earlier, as a zone can be ahead of UTC. */
  private static final long ZERO = (FIRST_DAY.toEpochDay() - 1) * DAY;

  private static final int MINUTES = (int) ((END.toEpochDay() + 1) * DAY - ZERO);

  private record Rule(Predicate<LocalDate> days, List<Integer> minutesOfDay, ZoneId zone) {}

  // The runs take 2 MB, so only the rules that give them are kept.
  private final List<Rule> rules;

  /** The minutes from each run to the next. */
  private final IntSummaryStatistics gaps = new IntSummaryStatistics();

  private Timetable(List<Rule> rules) {
    this.rules = rules;
    BitSet runs = runs(rules);
    int previous = runs.nextSetBit(0);
    for (int next = runs.nextSetBit(previous + 1); next >= 0; next = runs.nextSetBit(next + 1)) {
      gaps.accept(next - previous);
      previous = next;
    }
  }

  static Timetable of(Predicate<LocalDate> days, List<Integer> minutesOfDay, ZoneId zone) {
    return new Timetable(List.of(new Rule(days, minutesOfDay, zone)));
  }

  Timetable with(Timetable other) {
    return new Timetable(Stream.concat(rules.stream(), other.rules.stream()).toList());
  }

  boolean repeats() {
    return gaps.getCount() > 0;
  }

  /** In UTC. */
  Stream<LocalDateTime> times() {
    return runs(rules).stream()
        .mapToObj(run -> LocalDateTime.ofEpochSecond((ZERO + run) * 60, 0, ZoneOffset.UTC));
  }

  Duration longestGap() {
    return Duration.ofMinutes(gaps.getMax());
  }

  Duration shortestGap() {
    return Duration.ofMinutes(gaps.getMin());
  }

  private static BitSet runs(List<Rule> rules) {
    BitSet runs = new BitSet(MINUTES);
    rules.forEach(rule -> add(rule, runs));
    return runs;
  }

  /** As EventBridge Scheduler does, this skips a time that a day lacks and repeats none. */
  private static void add(Rule rule, BitSet runs) {
    ZoneRules zone = rule.zone().getRules();
    for (LocalDate day = FIRST_DAY; day.isBefore(END); day = day.plusDays(1)) {
      if (!rule.days().test(day)) {
        continue;
      }
      LocalDateTime midnight = day.atStartOfDay();
      List<ZoneOffset> usual = List.of(zone.getOffset(midnight));
      boolean changes = !usual.contains(zone.getOffset(midnight.plusDays(1)));
      long start = day.toEpochDay() * DAY - ZERO;
      for (int minute : rule.minutesOfDay()) {
        List<ZoneOffset> offsets =
            changes ? zone.getValidOffsets(midnight.plusMinutes(minute)) : usual;
        if (!offsets.isEmpty()) {
          runs.set((int) (start + minute - offsets.get(0).getTotalSeconds() / 60));
        }
      }
    }
  }
}
