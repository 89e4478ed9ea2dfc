package lakewright.resolve;

import java.util.List;
import lakewright.model.Bootstrap;
import lakewright.model.Database;
import lakewright.model.Link;
import lakewright.model.Prerequisite;
import lakewright.model.Role;
import lakewright.model.Warehouse;
import lakewright.render.Markdown;
import lakewright.resolve.access.LakeChecks;
import lakewright.resolve.draft.Draft;

/** Lists the account state that the deployment relies on and must not change. */
final class PrerequisiteResolver {
  private PrerequisiteResolver() {}

  static void resolve(Draft draft) {
    LakeChecks.add(draft);
    draft
        .environment
        .warehouse()
        .ifPresent(warehouse -> WarehouseAttachment.require(draft, warehouse));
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
                "The policies in `"
                    + role.folder()
                    + "` are attached to "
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
    return role.resources().anyMatch(arn -> Bootstrap.isKey(arn) || Warehouse.isLookedUp(arn));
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
}
