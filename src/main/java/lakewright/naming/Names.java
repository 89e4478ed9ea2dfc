package lakewright.naming;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Locale;

/** Measures, folds and shortens names the same way on every machine. */
public final class Names {
  private static final int SUFFIX_DIGITS = 8;

  private Names() {}

  public static String fold(String name) {
    // Every column's name is folded many times, and most are folded already.
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c > 'z' || (c >= 'A' && c <= 'Z')) {
        return name.toLowerCase(Locale.ROOT);
      }
    }
    return name;
  }

  /** Folded, and with underscores for hyphens: two names that share this are one name somewhere. */
  public static String underscored(String name) {
    return fold(name).replace('-', '_');
  }

  /** Folded, and with hyphens for underscores, as buckets and the words of specs are spelled. */
  public static String hyphenated(String name) {
    return fold(name).replace('_', '-');
  }

  public static int bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8).length;
  }

  public static boolean fits(String text, int mostBytes) {
    // A character is at most three bytes, so most text need not be encoded.
    return text.length() * 3L <= mostBytes || bytes(text) <= mostBytes;
  }

  /** Cuts a name that is too long and adds a hash of all of it, so that two never become one. */
  public static String shorten(String name, int mostBytes, char separator) {
    if (fits(name, mostBytes)) {
      return name;
    }
    String head =
        name.substring(
            0,
            name.offsetByCodePoints(0, Math.min(mostBytes, name.codePointCount(0, name.length()))));
    while (bytes(head) > mostBytes - SUFFIX_DIGITS - 1) {
      head = head.substring(0, head.offsetByCodePoints(head.length(), -1));
    }
    return head + separator + hash(name).substring(0, SUFFIX_DIGITS);
  }

  /** A name for a working column that is none of the user's. */
  public static String unused(String wanted, Collection<String> taken) {
    return taken.contains(wanted) ? unused(wanted + "_", taken) : wanted;
  }

  /** The name itself where every file system takes it, and else a likeness with a hash. */
  public static String fileName(String name) {
    boolean safe = isPlain(name.replace('-', '_')) && name.equals(fold(name));
    return safe
        ? name
        : fold(name).replaceAll("[^a-z0-9_]+", "-") + "-" + hash(name).substring(0, 6);
  }

  /** SHA-256 in hexadecimal. */
  public static String hash(String text) {
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** Whether the name has only the characters that every engine takes without trouble. */
  public static boolean isPlain(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (!isPlain(name.charAt(i))) {
        return false;
      }
    }
    return !name.isEmpty();
  }

  public static boolean isPlain(char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || (c >= 'A' && c <= 'Z');
  }

  /**
   * How an enum constant is typed in specs and shown in output: LAKE_FORMATION is lake-formation.
   */
  public static String of(Enum<?> constant) {
    return hyphenated(constant.name());
  }
}
