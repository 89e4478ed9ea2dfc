package lakewright.aws;

import java.util.List;
import java.util.function.Function;
import lakewright.model.Policy;
import software.amazon.awssdk.policybuilder.iam.IamCondition;
import software.amazon.awssdk.policybuilder.iam.IamEffect;
import software.amazon.awssdk.policybuilder.iam.IamPolicy;
import software.amazon.awssdk.policybuilder.iam.IamPrincipal;
import software.amazon.awssdk.policybuilder.iam.IamStatement;
import software.amazon.awssdk.policybuilder.iam.IamValue;

/**
 * A statement of any policy that IAM accepts, with each scalar read as a list.
 *
 * @param variables whether the policy's version gives {@code ${...}} a meaning
 * @param principals each as its type, a space and its id
 * @param conditions one for each value
 */
public record PolicyStatement(
    boolean allows,
    boolean variables,
    Element principals,
    Element actions,
    Element resources,
    List<Policy.Condition> conditions) {
  private static final String VERSION_WITH_VARIABLES = "2012-10-17";

  /** An element such as Action or, when negated, NotAction. */
  public record Element(List<String> values, boolean negated) {
    private static <T> Element of(List<T> plain, List<T> negated, Function<T, String> text) {
      return new Element(
          (negated.isEmpty() ? plain : negated).stream().map(text).toList(), !negated.isEmpty());
    }
  }

  public static List<PolicyStatement> parse(String document) {
    IamPolicy policy = IamPolicy.fromJson(document);
    // The parser fills in the current version where there is none, and IAM assumes the old one.
    boolean variables =
        policy.version().equals(VERSION_WITH_VARIABLES) && document.contains("\"Version\"");
    return policy.statements().stream().map(statement -> of(statement, variables)).toList();
  }

  private static PolicyStatement of(IamStatement statement, boolean variables) {
    return new PolicyStatement(
        statement.effect().equals(IamEffect.ALLOW),
        variables,
        Element.of(statement.principals(), statement.notPrincipals(), PolicyStatement::principal),
        Element.of(statement.actions(), statement.notActions(), IamValue::value),
        Element.of(statement.resources(), statement.notResources(), IamValue::value),
        statement.conditions().stream().map(PolicyStatement::condition).toList());
  }

  private static String principal(IamPrincipal principal) {
    return principal.type().value() + " " + principal.id();
  }

  private static Policy.Condition condition(IamCondition condition) {
    return new Policy.Condition(
        condition.operator().value(), condition.key().value(), List.of(condition.value()));
  }
}
