package lakewright.verify;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lakewright.aws.PolicyStatement;
import lakewright.model.Policy;
import lakewright.naming.Names;
import lakewright.render.Json;

/** The smallest part of a statement: one action on one resource, or by one principal. */
record Right(boolean allows, Scope principal, Scope action, Scope resource, Conditions conditions) {
  private static final Pattern ROOT = Pattern.compile("AWS arn:[a-z-]+:iam::(\\d{12}):root");

  static Set<Right> of(List<PolicyStatement> statements) {
    Set<Right> rights = new LinkedHashSet<>();
    for (PolicyStatement statement : statements) {
      // In a policy without variables, ${*} is three characters around a wildcard.
      UnaryOperator<String> text =
          value -> statement.variables() ? value : value.replace("$", "${$}");
      List<Scope> resources = Scope.split(statement.resources(), text);
      List<Conditions> ways = Conditions.alternatives(statement.conditions(), text);
      for (Scope principal : Scope.split(statement.principals(), Right::principal)) {
        for (Scope action : Scope.split(statement.actions(), UnaryOperator.identity())) {
          for (Scope resource : resources) {
            ways.forEach(
                way -> rights.add(new Right(statement.allows(), principal, action, resource, way)));
          }
        }
      }
    }
    return rights;
  }

  static Set<Right> of(Policy policy) {
    return of(PolicyStatement.parse(Json.minified(policy.document())));
  }

  /** Whether this allows all that the other does. */
  boolean covers(Right other) {
    return reaches(other) && conditions.followFrom(other.conditions);
  }

  /** Whether it would cover the other but for conditions. */
  boolean reaches(Right other) {
    return allows
        && action.map(Names::fold).covers(other.action.map(Names::fold))
        && principal.covers(other.principal)
        && resource.covers(other.resource);
  }

  /** Whether this denies some of what the other allows, with no further condition to be met. */
  boolean denies(Right other) {
    return !allows
        && action.map(Names::fold).overlaps(other.action.map(Names::fold))
        && principal.overlaps(other.principal)
        && resource.overlaps(other.resource)
        && conditions.followFrom(other.conditions);
  }

  Right on(Scope otherResource) {
    return new Right(allows, principal, action, otherResource, conditions);
  }

  /** All but the action, as words to follow it. */
  String target() {
    return (principal.equals(Scope.ABSENT) ? "" : " by " + principal)
        + (resource.equals(Scope.ABSENT) ? "" : " on " + resource)
        + (conditions.all().isEmpty() ? "" : " if " + conditions);
  }

  private static String principal(String written) {
    Matcher root = ROOT.matcher(written);
    return root.matches() ? "AWS " + root.group(1) : written.endsWith(" *") ? "*" : written;
  }
}
