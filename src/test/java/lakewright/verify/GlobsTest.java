package lakewright.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class GlobsTest {
  /**
   * Regular expressions are the oracle, over every short pattern and every text that tells them
   * apart.
   */
  @Test
  void agreesWithMatchingEveryShortText() {
    List<String> texts = words("abc", 6);
    Map<String, Set<String>> matches = new HashMap<>();
    for (String glob : words("ab*?", 3)) {
      Pattern regex = Pattern.compile(glob.replace("?", ".").replace("*", ".*"));
      matches.put(
          glob, texts.stream().filter(regex.asMatchPredicate()).collect(Collectors.toSet()));
    }
    matches.forEach(
        (one, ofOne) ->
            matches.forEach(
                (other, ofOther) -> {
                  assertThat(Globs.overlap(one, other))
                      .as(one + " and " + other)
                      .isEqualTo(!Collections.disjoint(ofOne, ofOther));
                  // It may miss that ?* covers *?, which reports too much; it must never claim too
                  // much.
                  boolean covers = ofOne.containsAll(ofOther);
                  if (!covers || !one.contains("?")) {
                    assertThat(Globs.covers(one, other))
                        .as(one + " over " + other)
                        .isEqualTo(covers);
                  }
                }));
  }

  @Test
  void anEscapedWildcardIsOnlyItself() {
    assertThat(Globs.covers("a*/*", "a${*}/*")).isTrue();
    assertThat(Globs.covers("a${*}/*", "a*/*")).isFalse();
    assertThat(Globs.covers("a${?}", "ab")).isFalse();
    assertThat(Globs.covers("a${$}", "a$")).isTrue();
  }

  private static List<String> words(String letters, int longest) {
    List<String> words = new ArrayList<>(List.of(""));
    for (int i = 0; words.get(i).length() < longest; i++) {
      for (char letter : letters.toCharArray()) {
        words.add(words.get(i) + letter);
      }
    }
    return words;
  }
}
