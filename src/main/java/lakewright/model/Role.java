package lakewright.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An IAM role and what we let it do.
 *
 * @param key unique in the environment; names its folder and its Terraform resources
 * @param trust present exactly when we create the role
 * @param forWarehouse whether an administrator must attach it to the warehouse
 * @param ownerPolicies statements that other accounts must merge into their own policies
 */
public record Role(
    Origin origin,
    String key,
    String arn,
    String description,
    Ownership ownership,
    Optional<Policy> trust,
    List<Managed> policies,
    List<LakeGrant> lakeGrants,
    boolean forWarehouse,
    List<OwnerPolicy> ownerPolicies) {

  /** The key by which a trust policy admits only some roles of an account. */
  public static final String PRINCIPAL_ARN = "aws:PrincipalArn";

  /** How much of the role Terraform manages. */
  public enum Ownership {
    CREATED,
    POLICIES_ATTACHED,
    DOCUMENTS_ONLY
  }

  /**
   * A managed policy.
   *
   * @param key unique within the role; names its file
   */
  public record Managed(String key, String name, Policy policy) {}

  /**
   * Statements for the policy of a bucket or key.
   *
   * @param key unique within the role; names its file
   */
  public record OwnerPolicy(String key, String account, String resource, Policy policy) {}

  /** Where its documents are written. */
  public String folder() {
    return "iam/" + key + "/";
  }

  public String file(Managed policy) {
    return folder() + policy.key() + ".json";
  }

  public String file(OwnerPolicy owner) {
    return folder() + "for-owners/" + owner.key() + ".json";
  }

  /** Whether any of its policies names the action. */
  public boolean allows(String action) {
    return statements().anyMatch(statement -> statement.actions().contains(action));
  }

  /** All that its policies name. */
  public Stream<String> resources() {
    return statements().flatMap(statement -> statement.resources().stream());
  }

  private Stream<Policy.Statement> statements() {
    return policies.stream().flatMap(managed -> managed.policy().statements().stream());
  }

  /** The roles, users and accounts that we let assume it. */
  public List<String> trusted() {
    return trust.stream()
        .flatMap(policy -> policy.statements().stream())
        .flatMap(
            statement ->
                statement.conditions().stream()
                    .filter(condition -> condition.key().equals(PRINCIPAL_ARN))
                    .findFirst()
                    .map(Policy.Condition::values)
                    .orElse(statement.principals().getOrDefault("AWS", List.of()))
                    .stream())
        .toList();
  }

  /** Whether IAM Identity Center owns the role, so that IAM refuses to attach a policy to it. */
  public static boolean isOfPermissionSet(String arn) {
    return nameIn(arn).startsWith("AWSReservedSSO_");
  }

  /** Takes the ARN of such a role. */
  public static String permissionSet(String arn) {
    return nameIn(arn).replaceFirst("^AWSReservedSSO_(.*)_[^_]*$", "$1");
  }

  public String name() {
    return nameIn(arn);
  }

  /** A role's name, without its path. */
  public static String nameIn(String arn) {
    return arn.substring(arn.lastIndexOf('/') + 1);
  }
}
