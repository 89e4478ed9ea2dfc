package lakewright.diagnostic;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Turns a name that was not found into a remedy. */
public final class Suggestions {
  private static final int MOST_LISTED = 12;

  private Suggestions() {}

  /** Names the nearest candidate when one is close, and lists the choices otherwise. */
  public static String didYouMean(String typed, Collection<String> candidates) {
    if (candidates.isEmpty()) {
      return "Declare it first, or remove the reference.";
    }
    Optional<String> nearest = nearest(typed, candidates);
    if (nearest.isPresent()) {
      return "Did you mean \"" + nearest.get() + "\"?";
    }
    String listed = candidates.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
    return "Use one of: " + listed + (candidates.size() > MOST_LISTED ? ", and others." : ".");
  }

  public static Optional<String> nearest(String typed, Collection<String> candidates) {
    LevenshteinDistance distance =
        new LevenshteinDistance(Math.min(4, Math.max(2, typed.length() / 3)));
    String nearest = null;
    int least = Integer.MAX_VALUE;
    for (String candidate : new TreeSet<>(candidates)) {
      int edits =
          distance.apply(typed.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
      if (edits >= 0 && edits < least) {
        least = edits;
        nearest = candidate;
      }
    }
    return Optional.ofNullable(nearest);
  }
}
