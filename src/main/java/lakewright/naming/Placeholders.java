package lakewright.naming;

import java.util.List;

/** The words in generated SQL that stand for values known only at run time. All are UTC days. */
public final class Placeholders {
  /** The first day of a range, as 2026-01-31. */
  public static final String FROM = "{{from}}";

  /** The last day of a range, which is included. */
  public static final String TO = "{{to}}";

  /** The fields of one day, by their date pattern, in a statement that runs once for each day. */
  public static final List<String> DAY_FIELDS = List.of("yyyy", "MM", "dd", "M", "d");

  private Placeholders() {}

  public static String ofDayField(String pattern) {
    return "{{" + pattern + "}}";
  }

  public static boolean occurIn(String text) {
    return text.contains("{{")
        && (text.contains(FROM)
            || text.contains(TO)
            || DAY_FIELDS.stream().anyMatch(field -> text.contains(ofDayField(field))));
  }
}
