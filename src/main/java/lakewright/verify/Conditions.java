package lakewright.verify;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.model.Policy.Condition;
import lakewright.naming.Names;

/** Conditions that must all hold, in one order and with their keys in lower case. */
record Conditions(List<Condition> all) {
  /** Operators that hold when any one value matches, so that a list may be taken apart. */
  private static final Pattern ANY_VALUE =
      Pattern.compile(
          "(ForAnyValue:)?((String|Arn)(Equals|Like)|StringEqualsIgnoreCase|IpAddress)(IfExists)?");

  /** Lists multiply. One that would pass this stays whole, and equals only the same list. */
  private static final int MOST_ALTERNATIVES = 10_000;

  /** The ways in which a statement's conditions can be met. */
  static List<Conditions> alternatives(List<Condition> written, UnaryOperator<String> normal) {
    Map<Condition, SortedSet<String>> values =
        new TreeMap<>(Comparator.comparing(Condition::key).thenComparing(Condition::operator));
    for (Condition condition : written) {
      values
          .computeIfAbsent(
              new Condition(condition.operator(), Names.fold(condition.key()), List.of()),
              unused -> new TreeSet<>())
          .addAll(condition.values().stream().map(normal).toList());
    }
    List<Conditions> ways = List.of(new Conditions(List.of()));
    for (Map.Entry<Condition, SortedSet<String>> entry : values.entrySet()) {
      Condition head = entry.getKey();
      boolean apart =
          ANY_VALUE.matcher(head.operator()).matches()
              && ways.size() * entry.getValue().size() <= MOST_ALTERNATIVES;
      List<List<String>> choices =
          apart
              ? entry.getValue().stream().map(List::of).toList()
              : List.of(List.copyOf(entry.getValue()));
      ways =
          ways.stream()
              .flatMap(
                  way ->
                      choices.stream()
                          .map(
                              choice ->
                                  way.and(new Condition(head.operator(), head.key(), choice))))
              .toList();
    }
    return ways;
  }

  /** Whether these hold whenever the others do. */
  boolean followFrom(Conditions others) {
    return all.stream()
        .allMatch(wide -> others.all.stream().anyMatch(narrow -> follows(wide, narrow)));
  }

  @Override
  public String toString() {
    return all.stream()
        .map(each -> each.key() + " " + each.operator() + " " + String.join(" or ", each.values()))
        .collect(Collectors.joining(" and "));
  }

  private Conditions and(Condition next) {
    return new Conditions(Stream.concat(all.stream(), Stream.of(next)).toList());
  }

  private static boolean follows(Condition wide, Condition narrow) {
    if (wide.equals(narrow)) {
      return true;
    }
    Optional<String> widePattern = pattern(wide);
    Optional<String> narrowPattern = pattern(narrow);
    return wide.key().equals(narrow.key())
        && widePattern.isPresent()
        && narrowPattern.isPresent()
        && Globs.covers(widePattern.get(), narrowPattern.get());
  }

  /** The condition as a pattern that its key must match, if it is one. */
  private static Optional<String> pattern(Condition condition) {
    String value = condition.values().get(0);
    boolean isPattern =
        switch (condition.operator()) {
          case "StringLike", "ArnLike", "ArnEquals" -> true;
          case "StringEquals" -> value.indexOf('*') < 0 && value.indexOf('?') < 0;
          default -> false;
        };
    return isPattern && condition.values().size() == 1 ? Optional.of(value) : Optional.empty();
  }
}
