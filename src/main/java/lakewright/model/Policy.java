package lakewright.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lakewright.render.Json;

/** An IAM policy document. */
public record Policy(List<Statement> statements) {

  /**
   * Allows actions. Resources and condition values are patterns, with users' text already escaped.
   *
   * @param principals by type, as "Service"; none in an identity policy
   */
  public record Statement(
      String sid,
      Map<String, List<String>> principals,
      List<String> actions,
      List<String> resources,
      List<Condition> conditions) {
    public Map<String, Object> document() {
      Map<String, Map<String, Object>> byOperator = new LinkedHashMap<>();
      for (Condition condition : conditions) {
        byOperator
            .computeIfAbsent(condition.operator(), unused -> new LinkedHashMap<>())
            .put(condition.key(), condition.values());
      }
      return Json.start()
          .with("Sid", sid)
          .with("Effect", "Allow")
          .with("Principal", Json.unlessEmpty(new TreeMap<>(principals)))
          .with("Action", actions)
          .with("Resource", Json.unlessEmpty(resources))
          .with("Condition", Json.unlessEmpty(byOperator))
          .end();
    }
  }

  /** Holds when the key matches any of the values. */
  public record Condition(String operator, String key, List<String> values) {
    public static Condition equalTo(String key, String value) {
      return new Condition("StringEquals", key, List.of(value));
    }
  }

  /** Numbers each sid that repeats an earlier one, as IAM demands. */
  public static Policy withUniqueSids(List<Statement> statements) {
    Map<String, Integer> seen = new HashMap<>();
    List<Statement> named = new ArrayList<>();
    for (Statement each : statements) {
      int number = seen.merge(each.sid(), 1, Integer::sum);
      named.add(
          new Statement(
              each.sid() + (number > 1 ? "Part" + number : ""),
              each.principals(),
              each.actions(),
              each.resources(),
              each.conditions()));
    }
    return new Policy(named);
  }

  /** As IAM measures: without the white space between tokens. */
  public int size() {
    return Json.minified(document()).length();
  }

  /** Escapes users' text, so that in a resource or under StringLike it matches only itself. */
  public static String literal(String text) {
    return text.replace("$", "${$}").replace("*", "${*}").replace("?", "${?}");
  }

  public Map<String, Object> document() {
    return Json.start()
        .with("Version", "2012-10-17")
        .with("Statement", statements.stream().map(Statement::document).toList())
        .end();
  }
}
