package lakewright.jobs.pipeline;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Reads cron in the dialects of Unix and of EventBridge Scheduler. Each method throws {@link
 * IllegalArgumentException} with the reason for refusing an expression.
 */
final class Crons {
  private static final CronParser UNIX = parser(CronType.UNIX);

  /** Scheduler's dialect is Quartz's without the seconds. */
  private static final CronParser QUARTZ = parser(CronType.QUARTZ);

  private static final List<String> WEEKDAYS =
      List.of("MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN");
  private static final LocalDate START = Timetable.FIRST_DAY;

  /** Generation reads no clock, but it knows that it runs after this. */
  private static final ZonedDateTime WRITTEN =
      LocalDate.of(2027, 1, 1).atStartOfDay(ZoneOffset.UTC);

  private static final String ITEM = "(\\*|\\w+(-\\w+)?)(/\\d+)?";
  private static final Pattern FIELD = Pattern.compile("\\?|\\w+#\\d|" + ITEM + "(," + ITEM + ")*");

  /** Quartz has these and Scheduler does not document them: L-2, and steps through the week. */
  private static final Pattern QUARTZ_ONLY = Pattern.compile("L-.*|.* .* .*/.*");

  /**
   * A field of Unix cron.
   *
   * @param alone a cron in which only this field, at the %s, varies
   * @param days how long that cron takes to show every value
   */
  private record Field(
      String alone, int days, ToIntFunction<ZonedDateTime> value, int least, int most) {
    static final Field MINUTE = new Field("%s 0 * * *", 1, ZonedDateTime::getMinute, 0, 59);
    static final Field HOUR = new Field("0 %s * * *", 1, ZonedDateTime::getHour, 0, 23);
    static final Field DAY = new Field("0 0 %s * *", 31, ZonedDateTime::getDayOfMonth, 1, 31);
    static final Field MONTH = new Field("0 0 1 %s *", 365, ZonedDateTime::getMonthValue, 1, 12);
    static final Field WEEKDAY =
        new Field("0 0 * * %s", 7, time -> time.getDayOfWeek().getValue(), 1, 7);

    List<Integer> values(String text) {
      if (text.equals("*")) {
        return IntStream.rangeClosed(least, most).boxed().toList();
      }
      List<Integer> values =
          runs(UNIX, alone.replace("%s", text), START.plusDays(days)).stream()
              .map(value::applyAsInt)
              .sorted()
              .toList();
      if (values.isEmpty()) {
        throw new IllegalArgumentException("one of its fields matches nothing");
      }
      return values;
    }

    String spelled(String text) {
      return Crons.spelled(values(text), least, most);
    }
  }

  private Crons() {}

  /** Scheduler's six fields for Unix's five. Values are spelled out where the dialects differ. */
  static List<String> fromUnix(List<String> unix) {
    checkForm(unix);
    String day = unix.get(2).replace('?', '*');
    String weekday = unix.get(4).replace('?', '*');
    String days = Field.DAY.spelled(day);
    // The library misreads a range that ends on the Sunday after Saturday.
    String week =
        weekday
            .replaceAll("(?<=^|,)([^,]+)-SUN(?=$|,)", "$1-SAT,0")
            .replaceAll("(?<=^|,)([^,]+)-7(?=$|,)", "$1-6,0");
    List<Integer> weekdays = Field.WEEKDAY.values(week);
    if (!day.equals("*") && !weekday.equals("*")) {
      throw new IllegalArgumentException(
          "AWS takes days of the month or days of the week, not both");
    }
    boolean weekly = weekdays.size() < WEEKDAYS.size();
    return List.of(
        Field.MINUTE.spelled(unix.get(0)),
        Field.HOUR.spelled(unix.get(1)),
        weekly ? "?" : days,
        Field.MONTH.spelled(unix.get(3)),
        weekly
            ? weekdays.stream()
                .map(number -> WEEKDAYS.get(number - 1))
                .collect(Collectors.joining(","))
            : "?",
        "*");
  }

  /** Takes Scheduler's six fields. Years that are to come limit nothing here. */
  static Timetable timetable(List<String> fields, ZoneId zone) {
    checkForm(fields);
    if (QUARTZ_ONLY.matcher(String.join(" ", fields.subList(2, 5))).matches()) {
      throw new IllegalArgumentException("AWS takes no offset from L and no step through the week");
    }
    if (fields.get(2).equals("?") == fields.get(4).equals("?")) {
      throw new IllegalArgumentException("exactly one of its two day fields must be ?");
    }
    QUARTZ.parse("0 " + String.join(" ", fields)).validate();
    if (!fields.get(5).equals("*")
        && ExecutionTime.forCron(QUARTZ.parse("0 0 0 31 12 ? " + fields.get(5)))
            .nextExecution(WRITTEN)
            .isEmpty()) {
      throw new IllegalArgumentException("its last year has passed, so it would never run");
    }
    List<Integer> minutes =
        runs(QUARTZ, "0 " + fields.get(0) + " " + fields.get(1) + " * * ?", START.plusDays(1))
            .stream()
            .map(time -> time.getHour() * 60 + time.getMinute())
            .toList();
    return Timetable.of(days(fields), minutes, zone);
  }

  private static void checkForm(List<String> fields) {
    for (String field : fields) {
      if (!FIELD.matcher(field).matches()) {
        throw new IllegalArgumentException(field + " is not a value, range, step or list");
      }
    }
  }

  private static Predicate<LocalDate> days(List<String> fields) {
    String days = String.join(" ", fields.subList(2, 5));
    // Most schedules are the same every week, and asking the library about 28 years takes long.
    boolean weekly = days.matches("[*?] \\* [^L#]+");
    Set<LocalDate> dates =
        runs(QUARTZ, "0 0 0 " + days, weekly ? START.plusWeeks(1) : Timetable.END).stream()
            .map(ZonedDateTime::toLocalDate)
            .collect(Collectors.toSet());
    return weekly
        ? day -> dates.contains(START.plusDays((day.toEpochDay() - START.toEpochDay()) % 7))
        : dates::contains;
  }

  private static List<ZonedDateTime> runs(CronParser parser, String cron, LocalDate end) {
    ExecutionTime schedule = ExecutionTime.forCron(parser.parse(cron));
    List<ZonedDateTime> runs = new ArrayList<>();
    Optional<ZonedDateTime> next =
        schedule.nextExecution(START.atStartOfDay(ZoneOffset.UTC).minusSeconds(1));
    while (next.isPresent() && next.get().toLocalDate().isBefore(end)) {
      runs.add(next.get());
      next = schedule.nextExecution(next.get());
    }
    return runs;
  }

  private static String spelled(List<Integer> values, int least, int most) {
    int first = values.get(0);
    int last = values.get(values.size() - 1);
    if (values.size() > 2) {
      int step = values.get(1) - first;
      boolean even =
          IntStream.range(0, values.size()).allMatch(i -> values.get(i) == first + i * step);
      if (even && step == 1) {
        return first == least && last == most ? "*" : first + "-" + last;
      }
      if (even && last + step > most) {
        return first + "/" + step;
      }
    }
    return values.stream().map(String::valueOf).collect(Collectors.joining(","));
  }

  private static CronParser parser(CronType type) {
    return new CronParser(CronDefinitionBuilder.instanceDefinitionFor(type));
  }
}
