package lakewright.access.iam;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lakewright.environment.SpecValues;
import lakewright.model.Environment;
import lakewright.model.Policy;
import lakewright.model.Policy.Statement;
import lakewright.model.Role;
import lakewright.model.Share;

/** Across accounts, a role's own policy is not enough: the resource's owner must agree. */
final class OwnerPolicies {
  /** Something that has a policy of its own. */
  private record Owned(String key, String account, String arn) {}

  private OwnerPolicies() {}

  /** The role's statements on other accounts' resources, addressed to the role. */
  static List<Role.OwnerPolicy> of(
      Environment environment, String roleArn, List<Statement> rights) {
    String account = SpecValues.accountOf(roleArn);
    String principal =
        roleArn.endsWith("/" + Share.ANY_ROLE)
            ? environment.arn("iam", "", account, "root")
            : roleArn;
    String name =
        Rights.camelCase(principal.equals(roleArn) ? Role.nameIn(roleArn) : "account " + account);
    Map<Owned, List<Statement>> parts = new TreeMap<>(Comparator.comparing(Owned::key));
    for (Statement statement : rights) {
      Map<Owned, List<String>> resources = new HashMap<>();
      for (String resource : statement.resources()) {
        ownerOf(environment, resource)
            .filter(owned -> !owned.account().equals(account))
            .ifPresent(
                owned ->
                    resources
                        .computeIfAbsent(owned, unused -> new ArrayList<>())
                        // In a key's own policy, * means that key.
                        .add(owned.key().startsWith("key-") ? "*" : resource));
      }
      resources.forEach(
          (owned, some) ->
              parts
                  .computeIfAbsent(owned, unused -> new ArrayList<>())
                  .add(
                      new Statement(
                          name + statement.sid(),
                          Map.of("AWS", List.of(principal)),
                          statement.actions(),
                          some,
                          statement.conditions())));
    }
    List<Role.OwnerPolicy> policies = new ArrayList<>();
    parts.forEach(
        (owned, statements) ->
            policies.add(
                new Role.OwnerPolicy(
                    owned.key(), owned.account(), owned.arn(), Policy.withUniqueSids(statements))));
    return policies;
  }

  /** The most that the owner's whole policy holds. */
  static int characters(Role.OwnerPolicy policy) {
    return (policy.key().startsWith("catalog-") ? 10 : 20) * 1024;
  }

  private static Optional<Owned> ownerOf(Environment environment, String resource) {
    String[] parts = resource.split(":", 6);
    if (parts.length < 6) {
      return Optional.empty();
    }
    String region = parts[3];
    String account = parts[4];
    String[] path = parts[5].split("/", 3);
    return switch (parts[2]) {
      case "s3" ->
          Optional.of(
              new Owned(
                  "bucket-" + path[0],
                  environment.bucket(path[0]).account(),
                  environment.bucketArn(path[0])));
      case "kms" -> Optional.of(new Owned("key-" + path[1] + "-" + region, account, resource));
      case "s3tables" ->
          Optional.of(
              new Owned(
                  "table-bucket-" + path[1] + "-" + account + "-" + region,
                  account,
                  environment.arn("s3tables", region, account, "bucket/" + path[1])));
      // Lake Formation shares a catalog by itself.
      case "glue" ->
          environment.usesLakeFormation()
              ? Optional.empty()
              : Optional.of(
                  new Owned(
                      "catalog-" + account + "-" + region,
                      account,
                      environment.arn("glue", region, account, "catalog")));
      default -> Optional.empty();
    };
  }
}
