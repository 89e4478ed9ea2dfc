package lakewright.verify;

import java.util.Arrays;

/** Relations between IAM's patterns, in which * and ? are wild and ${*}, ${?} and ${$} are not. */
final class Globs {
  private static final int ANY_RUN = -1;
  private static final int ANY_ONE = -2;

  private Globs() {}

  /** Whether the first pattern matches all that the second does. */
  static boolean covers(String wide, String narrow) {
    return wide.equals(narrow) || match(tokens(wide), tokens(narrow), false);
  }

  /** Whether some text matches both. */
  static boolean overlap(String one, String other) {
    return match(tokens(one), tokens(other), true);
  }

  /** A row says, for each start of the second pattern, whether the first so far can meet it. */
  private static boolean match(int[] first, int[] second, boolean bothWild) {
    boolean[] above = new boolean[second.length + 1];
    for (int i = 0; i <= first.length; i++) {
      boolean[] row = new boolean[second.length + 1];
      boolean alive = false;
      for (int j = 0; j <= second.length; j++) {
        boolean run =
            (i > 0 && first[i - 1] == ANY_RUN) || (bothWild && j > 0 && second[j - 1] == ANY_RUN);
        if (run) {
          row[j] = above[j] || (j > 0 && row[j - 1]);
        } else if (i > 0 && j > 0) {
          row[j] = above[j - 1] && meets(first[i - 1], second[j - 1], bothWild);
        } else {
          row[j] = i == j;
        }
        alive |= row[j];
      }
      if (!alive) {
        return false;
      }
      above = row;
    }
    return above[second.length];
  }

  private static boolean meets(int one, int other, boolean bothWild) {
    return one == other || (one == ANY_ONE && other != ANY_RUN) || (bothWild && other == ANY_ONE);
  }

  private static int[] tokens(String pattern) {
    int[] tokens = new int[pattern.length()];
    int count = 0;
    int at = 0;
    while (at < pattern.length()) {
      char c = pattern.charAt(at);
      boolean escape =
          pattern.startsWith("${", at)
              && pattern.startsWith("}", at + 3)
              && "*?$".indexOf(pattern.charAt(at + 2)) >= 0;
      tokens[count++] =
          escape ? pattern.charAt(at + 2) : c == '*' ? ANY_RUN : c == '?' ? ANY_ONE : c;
      at += escape ? "${*}".length() : 1;
    }
    return Arrays.copyOf(tokens, count);
  }
}
