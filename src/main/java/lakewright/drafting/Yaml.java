package lakewright.drafting;

import java.util.Locale;
import java.util.regex.Pattern;

/** Keeps names from files and folders text in a spec. */
final class Yaml {
  private static final int LONGEST_PLAIN = 200;
  private static final Pattern PLAIN =
      Pattern.compile(
          "(?!(?i)(null|true|false)$)(?:[A-Za-z_]|\\.\\./)(?:[\\w./=-]|:(?=/)|\\$\\{\\w+})*");

  private Yaml() {}

  /** A key or a value, outside braces. */
  static String scalar(String text) {
    if (text.length() <= LONGEST_PLAIN && PLAIN.matcher(text).matches()) {
      return text;
    }
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            c -> {
              if (c == '"' || c == '\\') {
                quoted.append('\\').appendCodePoint(c);
              } else if (isUnprintable(c)) {
                quoted.append(String.format(Locale.ROOT, "\\u%04x", c));
              } else {
                quoted.appendCodePoint(c);
              }
            });
    return quoted.append('"').toString();
  }

  /** What follows "# ". */
  static String comment(String text) {
    StringBuilder line = new StringBuilder();
    text.codePoints().forEach(c -> line.appendCodePoint(isUnprintable(c) ? ' ' : c));
    return line.toString();
  }

  private static boolean isUnprintable(int c) {
    return Character.isISOControl(c)
        || c == 0x2028
        || c == 0x2029
        || c == 0xfeff
        || c == 0xfffe
        || c == 0xffff
        || Character.getType(c) == Character.SURROGATE;
  }
}
