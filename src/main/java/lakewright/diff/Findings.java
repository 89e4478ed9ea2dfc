package lakewright.diff;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * What a comparison has found, as sentences of Markdown, each with the environments that it
 * concerns.
 */
final class Findings {

  /** Riskiest first. */
  enum Topic {
    DATA_AT_RISK("Data at risk"),
    ACCESS_TO_PII("Access to PII"),
    ACCESS("Access"),
    SCHEMA("Schema changes"),
    RESOURCES("Resources");

    final String heading;

    Topic(String heading) {
      this.heading = heading;
    }
  }

  private final Map<Topic, Map<String, Set<String>>> found = new EnumMap<>(Topic.class);
  private String environment = "";

  void enter(String name) {
    environment = name;
  }

  void add(Topic topic, String sentence) {
    found
        .computeIfAbsent(topic, unused -> new LinkedHashMap<>())
        .computeIfAbsent(sentence, unused -> new TreeSet<>())
        .add(environment);
  }

  Map<Topic, Map<String, Set<String>>> all() {
    return found;
  }

  /** Visits each key of either side, in order. */
  static <T> void pair(
      List<T> before,
      List<T> after,
      Function<T, String> formerKey,
      Function<T, String> key,
      Pairing<T> visitor) {
    Map<String, T> former = new HashMap<>();
    Map<String, T> now = new HashMap<>();
    before.forEach(item -> former.put(formerKey.apply(item), item));
    after.forEach(item -> now.put(key.apply(item), item));
    Set<String> keys = new TreeSet<>(former.keySet());
    keys.addAll(now.keySet());
    keys.forEach(
        name ->
            visitor.visit(
                name, Optional.ofNullable(former.get(name)), Optional.ofNullable(now.get(name))));
  }

  /** At least one side is present. */
  interface Pairing<T> {
    void visit(String key, Optional<T> before, Optional<T> after);
  }
}
