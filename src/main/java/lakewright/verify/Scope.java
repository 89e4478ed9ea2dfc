package lakewright.verify;

import java.util.List;
import java.util.function.UnaryOperator;
import lakewright.aws.PolicyStatement;

/**
 * The principals, actions or resources of one right.
 *
 * @param patterns a single one, unless negated
 * @param negated whether it is all but what the patterns match
 */
record Scope(List<String> patterns, boolean negated) {
  /** For an element that a kind of policy does not have. */
  static final Scope ABSENT = of("");

  static Scope of(String pattern) {
    return new Scope(List.of(pattern), false);
  }

  /** One scope for each value, as a list allows each of them. A negated list stays whole. */
  static List<Scope> split(PolicyStatement.Element element, UnaryOperator<String> normal) {
    List<String> values = element.values().stream().map(normal).sorted().distinct().toList();
    if (element.negated()) {
      return List.of(new Scope(values, true));
    }
    return values.isEmpty() ? List.of(ABSENT) : values.stream().map(Scope::of).toList();
  }

  boolean covers(Scope other) {
    if (other.negated) {
      return equals(other) || equals(of("*"));
    }
    String pattern = other.patterns.get(0);
    return negated
        ? patterns.stream().noneMatch(left -> Globs.overlap(left, pattern))
        : Globs.covers(patterns.get(0), pattern);
  }

  /** Takes a scope that is not negated, as all that we generate are. */
  boolean overlaps(Scope other) {
    String pattern = other.patterns.get(0);
    return negated
        ? patterns.stream().noneMatch(left -> Globs.covers(left, pattern))
        : Globs.overlap(patterns.get(0), pattern);
  }

  Scope map(UnaryOperator<String> change) {
    return new Scope(patterns.stream().map(change).toList(), negated);
  }

  @Override
  public String toString() {
    return (negated ? "all but " : "") + String.join(" and ", patterns);
  }
}
