package lakewright.access.iam;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lakewright.environment.Scope;
import lakewright.model.Catalog;
import lakewright.model.Origin;
import lakewright.model.Policy;
import lakewright.model.PolicyPacker;
import lakewright.model.Role;

/** Gathers one role's entitlements, and packs them into policies. */
public final class RoleBuilder {
  private static final int LONGEST_ROLE_NAME = 64;
  private static final int LONGEST_POLICY_NAME = 120;

  private final Scope scope;
  private final Origin origin;
  private final String key;
  private final String arn;
  private final String description;
  private final Role.Ownership ownership;
  private final Optional<Policy> trust;
  private final boolean forWarehouse;
  private final Entitlements entitlements;

  private RoleBuilder(
      Scope scope,
      Catalog catalog,
      Origin origin,
      String key,
      String arn,
      String description,
      Role.Ownership ownership,
      Optional<Policy> trust,
      boolean forWarehouse) {
    this.scope = scope;
    this.origin = origin;
    this.key = key;
    this.arn = arn;
    this.description = description;
    this.ownership = ownership;
    this.trust = trust;
    this.forWarehouse = forWarehouse;
    this.entitlements = new Entitlements(scope, catalog, forWarehouse);
  }

  /** A role that we create, named after the project, the environment and the key. */
  public static RoleBuilder created(
      Scope scope, Catalog catalog, Origin origin, String key, String description, Policy trust) {
    return new RoleBuilder(
        scope,
        catalog,
        origin,
        key,
        arnOf(scope, key),
        description,
        Role.Ownership.CREATED,
        Optional.of(trust),
        false);
  }

  /** A role that we create for Redshift to assume. */
  public static RoleBuilder forWarehouse(
      Scope scope, Catalog catalog, Origin origin, String key, String description) {
    return new RoleBuilder(
        scope,
        catalog,
        origin,
        key,
        arnOf(scope, key),
        description,
        Role.Ownership.CREATED,
        Optional.of(Trust.warehouse(scope.environment())),
        true);
  }

  /** A role that someone else owns. */
  public static RoleBuilder existing(
      Scope scope,
      Catalog catalog,
      Origin origin,
      String key,
      String description,
      String arn,
      boolean attach,
      boolean forWarehouse) {
    Role.Ownership ownership =
        attach ? Role.Ownership.POLICIES_ATTACHED : Role.Ownership.DOCUMENTS_ONLY;
    return new RoleBuilder(
        scope, catalog, origin, key, arn, description, ownership, Optional.empty(), forWarehouse);
  }

  public String arn() {
    return arn;
  }

  public Entitlements entitlements() {
    return entitlements;
  }

  /** Takes what to do should the rights not fit. */
  public Role build(String remedy) {
    List<Policy.Statement> statements = entitlements.rights().statements();
    List<Policy> packed = PolicyPacker.pack(statements);
    if (packed.size() > PolicyPacker.POLICIES_OF_A_ROLE) {
      scope
          .problems()
          .error(
              "policy-too-large",
              origin.at(),
              "the role "
                  + key
                  + " of "
                  + scope.environment().name()
                  + " needs "
                  + packed.size()
                  + " managed policies, and IAM attaches "
                  + PolicyPacker.POLICIES_OF_A_ROLE,
              remedy);
    }
    List<Role.Managed> policies = new ArrayList<>();
    for (Policy policy : packed) {
      String suffix = policies.isEmpty() ? "" : "-" + (policies.size() + 1);
      policies.add(
          new Role.Managed(
              "policy" + suffix,
              scope.environment().qualified(key, LONGEST_POLICY_NAME) + suffix.replace('-', '.'),
              policy));
    }
    return new Role(
        origin,
        key,
        arn,
        description,
        ownership,
        trust,
        policies,
        entitlements.grantsTo(key, arn),
        forWarehouse,
        ownerPolicies(statements, remedy));
  }

  private List<Role.OwnerPolicy> ownerPolicies(List<Policy.Statement> statements, String remedy) {
    List<Role.OwnerPolicy> policies = OwnerPolicies.of(scope.environment(), arn, statements);
    for (Role.OwnerPolicy owner : policies) {
      int most = OwnerPolicies.characters(owner);
      if (owner.policy().size() > most) {
        scope
            .problems()
            .error(
                "policy-too-large",
                origin.at(),
                key
                    + " needs more than the "
                    + most
                    + " characters that the policy of "
                    + owner.resource()
                    + " holds",
                remedy);
      }
    }
    return policies;
  }

  private static String arnOf(Scope scope, String key) {
    return scope.environment().roleArn(scope.environment().qualified(key, LONGEST_ROLE_NAME));
  }
}
