package lakewright.resolve;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import lakewright.model.Bootstrap;
import lakewright.model.Database;
import lakewright.model.Link;
import lakewright.model.Prerequisite;
import lakewright.model.Role;
import lakewright.model.Warehouse;
import lakewright.render.Json;
import lakewright.render.Markdown;
import lakewright.render.Shell;
import lakewright.resolve.access.LakeChecks;
import lakewright.resolve.draft.Draft;
import lakewright.spec.EnvironmentSpec;

/** Lists the account state that the deployment relies on and must not change. */
final class PrerequisiteResolver {
  private PrerequisiteResolver() {}

  static void resolve(Draft draft) {
    LakeChecks.add(draft);
    draft.environment.warehouse().ifPresent(warehouse -> attachRoles(draft, warehouse));
    List<String> existing =
        draft.databases.values().stream().filter(Database::existing).map(Database::name).toList();
    if (!existing.isEmpty()) {
      draft.prerequisites.add(
          Prerequisite.of(
              "existing-databases",
              "These Glue databases exist: " + Markdown.codes(existing) + "."));
    }
    for (Role role : draft.roles.values()) {
      if (role.ownership() == Role.Ownership.DOCUMENTS_ONLY) {
        draft.prerequisites.add(
            Prerequisite.of(
                "attach-" + role.key(),
                "The policies in `iam/"
                    + role.key()
                    + "/` are attached to "
                    + Markdown.code(role.arn())
                    + (hasStandIn(role)
                        ? ", with the real id in place of each id in capitals."
                        : ".")));
      }
      mergeOwnerPolicies(draft, role);
    }
    draft.shares.forEach(share -> mergeOwnerPolicies(draft, share.role()));
    for (Link link : draft.links.values()) {
      if (!link.target().account().equals(draft.environment.account())) {
        draft.prerequisites.add(
            Prerequisite.of(
                "shared-" + link.database(),
                "Account "
                    + link.target().account()
                    + " shares "
                    + Markdown.code(link.target().name())
                    + " with this one"
                    + (draft.environment.usesLakeFormation()
                        ? ", with the grant option, and the share is accepted."
                        : " in its Glue resource policy and bucket policies.")));
      }
    }
  }

  /** Whether a policy names something by an id that only Terraform would have filled in. */
  private static boolean hasStandIn(Role role) {
    return role.policies().stream()
        .flatMap(managed -> managed.policy().statements().stream())
        .flatMap(statement -> statement.resources().stream())
        .anyMatch(
            arn -> Bootstrap.isKey(arn) || arn.endsWith(":workgroup/" + Warehouse.LOOKED_UP_ID));
  }

  private static void mergeOwnerPolicies(Draft draft, Role role) {
    for (Role.OwnerPolicy owner : role.ownerPolicies()) {
      if (draft.bootstrap.filter(ours -> ours.shared().containsKey(owner.resource())).isPresent()) {
        continue;
      }
      draft.prerequisites.add(
          Prerequisite.of(
              "owner-" + role.key() + "-" + owner.key(),
              "Account "
                  + owner.account()
                  + " has merged `"
                  + role.file(owner)
                  + "` into the policy of "
                  + Markdown.code(owner.resource())
                  + (role.trust().isPresent() ? ", once Terraform has made the role." : ".")));
    }
  }

  private static void attachRoles(Draft draft, Warehouse warehouse) {
    List<String> arns =
        draft.roles.values().stream().filter(Role::forWarehouse).map(Role::arn).toList();
    if (arns.isEmpty()) {
      return;
    }
    int most = draft.environment.partition().equals("aws-us-gov") ? 10 : 50;
    if (arns.size() > most) {
      draft.problems.error(
          "too-many-roles",
          draft.environmentSpec.at(EnvironmentSpec.REDSHIFT),
          "the warehouse would need " + arns.size() + " roles, and it takes " + most,
          "Each Redshift reader of the lake needs one. Join readers that read the same, or use a second warehouse.");
    }
    String list = " \\\n  " + arns.stream().map(Shell::word).collect(Collectors.joining(" \\\n  "));
    String region = " --region " + draft.environment.region();
    String text =
        "The roles that Redshift assumes are attached to the "
            + (warehouse.serverless() ? "workgroup's namespace" : "cluster")
            + ", once Terraform has made them.";
    if (warehouse.serverless()) {
      List<String> commands =
          List.of(
              "namespace=$(aws redshift-serverless get-workgroup"
                  + region
                  + " \\\n  --workgroup-name "
                  + warehouse.name()
                  + " --query workgroup.namespaceName --output text)",
              "# The next command replaces the list: add the roles that the namespace has now.",
              "aws redshift-serverless update-namespace"
                  + region
                  + " --namespace-name \"$namespace\" --iam-roles"
                  + list);
      // The API has no way from a workgroup to its roles in one call, so this looks in every
      // namespace.
      Prerequisite.Check check =
          new Prerequisite.ApiCheck(
              List.of("redshift-serverless", "list-namespaces"),
              Map.of(),
              allAmong("namespaces[].iamRoles[]", arns));
      draft.prerequisites.add(
          new Prerequisite("warehouse-roles", text, commands, Optional.of(check)));
    } else {
      String command =
          "aws redshift modify-cluster-iam-roles"
              + region
              + " --cluster-identifier "
              + warehouse.name()
              + " --add-iam-roles"
              + list;
      Prerequisite.Check check =
          new Prerequisite.ApiCheck(
              List.of("redshift", "describe-clusters"),
              Json.object("ClusterIdentifier", warehouse.name()),
              allAmong("Clusters[].IamRoles[].IamRoleArn", arns));
      draft.prerequisites.add(
          new Prerequisite("warehouse-roles", text, List.of(command), Optional.of(check)));
    }
  }

  /** Serverless wraps each ARN in other text, as "IamRole(applyStatus=in-sync, iamRoleArn=...)". */
  private static String allAmong(String path, List<String> arns) {
    return arns.stream()
        .map(
            arn ->
                "length("
                    + path
                    + " | [?ends_with(@, '"
                    + arn
                    + "') || contains(@, '"
                    + arn
                    + ")')]) > `0`")
        .collect(Collectors.joining(" && "));
  }
}
