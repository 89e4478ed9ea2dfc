package lakewright.resolve.iam;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import lakewright.model.Environment;
import lakewright.model.Policy;
import lakewright.model.Policy.Statement;
import lakewright.model.Role;
import lakewright.resolve.draft.SpecValues;

/**
 * What the owner of another account's bucket or key must allow, besides what the role's policy
 * does.
 */
final class OwnerPolicies {
  private OwnerPolicies() {}

  static List<Role.OwnerPolicy> of(Environment environment, String roleArn, Rights rights) {
    List<Role.OwnerPolicy> policies = new ArrayList<>();
    Set<String> keys = new TreeSet<>();
    for (String name : rights.readPrefixes().keySet()) {
      Environment.Bucket bucket = environment.bucket(name);
      keys.addAll(bucket.kmsKeys());
      if (!bucket.account().equals(environment.account())) {
        String arn = environment.bucketArn(name);
        Policy policy =
            part(
                rights,
                roleArn,
                resource -> resource.equals(arn) || resource.startsWith(arn + "/"),
                resource -> resource);
        policies.add(new Role.OwnerPolicy("bucket-" + name, bucket.account(), arn, policy));
      }
    }
    for (String key : keys) {
      String account = SpecValues.accountOf(key);
      if (!account.equals(environment.account())) {
        // In a key's own policy, * means that key.
        policies.add(
            new Role.OwnerPolicy(
                "key-" + key.substring(key.indexOf('/') + 1),
                account,
                key,
                part(rights, roleArn, key::equals, resource -> "*")));
      }
    }
    return policies;
  }

  /** The role's own statements on some resources, addressed to the role. */
  private static Policy part(
      Rights rights, String roleArn, Predicate<String> owned, UnaryOperator<String> spelled) {
    String role = Rights.camelCase(roleArn.substring(roleArn.lastIndexOf('/') + 1));
    List<Statement> statements = new ArrayList<>();
    for (Statement statement : rights.statements()) {
      List<String> resources = statement.resources().stream().filter(owned).map(spelled).toList();
      if (!resources.isEmpty()) {
        statements.add(
            new Statement(
                role + statement.sid(),
                Map.of("AWS", List.of(roleArn)),
                statement.actions(),
                resources,
                statement.conditions()));
      }
    }
    return new Policy(statements);
  }
}
