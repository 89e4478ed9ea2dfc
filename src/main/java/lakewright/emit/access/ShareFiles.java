package lakewright.emit.access;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import lakewright.emit.Addresses;
import lakewright.emit.Artifact;
import lakewright.emit.Documents;
import lakewright.emit.GrantBlocks;
import lakewright.emit.LinkBlocks;
import lakewright.emit.ModuleBlocks;
import lakewright.model.Bootstrap;
import lakewright.model.Deployment;
import lakewright.model.Environment;
import lakewright.model.LakeGrant;
import lakewright.model.Link;
import lakewright.model.Role;
import lakewright.model.Share;
import lakewright.render.Hcl;
import lakewright.render.Json;
import lakewright.render.Lines;
import lakewright.render.Markdown;
import lakewright.render.Template;

/**
 * Writes the other account's side of a share: API inputs, the same as Terraform, and their order.
 */
final class ShareFiles {
  private final Environment environment;
  private final Share share;
  private final Role role;
  private final List<Artifact> files = new ArrayList<>();
  private final List<Hcl> blocks = new ArrayList<>();
  private final String roleArnStart;
  private final String holder;

  /** The buckets and keys whose policies our own module writes. */
  private final Set<String> merged;

  /** By link, the folder of the other share in this account that makes it. */
  private final Map<String, String> madeElsewhere = new TreeMap<>();

  private boolean needsKey;

  private ShareFiles(Deployment deployment, Share share) {
    this.environment = deployment.environment();
    this.merged =
        deployment.access().bootstrap().map(ours -> ours.shared().keySet()).orElse(Set.of());
    this.share = share;
    this.role = share.role();
    this.holder = share.holderAmong(deployment.access().shares());
    for (Link link : share.links()) {
      String maker = share.makerOf(link, deployment.access().shares()).folder();
      if (!maker.equals(share.folder())) {
        madeElsewhere.put(link.database(), maker);
      }
    }
    this.roleArnStart = environment.arn("iam", "", share.account(), "role/");
  }

  static List<Artifact> of(Deployment deployment, Share share) {
    ShareFiles side = new ShareFiles(deployment, share);
    share.links().stream()
        .filter(link -> !side.madeElsewhere.containsKey(link.database()))
        .forEach(side::addLink);
    share.grants().forEach(side::addGrant);
    share.role().policies().forEach(side::addPolicy);
    side.addModule();
    side.addInstructions();
    return side.files;
  }

  private void addLink(Link link) {
    files.add(
        Artifact.json(
            share.folder() + "links/" + link.database() + ".json", link.apiInput(share.account())));
    blocks.addAll(LinkBlocks.of(link, Optional.empty()));
  }

  private void addGrant(LakeGrant grant) {
    String file = grant.file().substring(grant.file().lastIndexOf('/'));
    files.add(Artifact.json(share.folder() + "grants" + file, grant.apiInput()));
    String database = grant.database().name();
    boolean onLink =
        grant.database().account().equals(share.account()) && !madeElsewhere.containsKey(database);
    Hcl resource =
        GrantBlocks.of(
            grant,
            share.account(),
            Hcl.interpolation(roleArnStart, "var.role", ""),
            onLink ? Hcl.expression(Addresses.database(database) + ".name") : database,
            grant.table());
    blocks.add(onLink ? resource.add(LinkBlocks.replacedWith(database)) : resource);
  }

  private void addPolicy(Role.Managed managed) {
    files.add(Artifact.json(role.file(managed), managed.policy().document()));
    String name = managed.key().replace('-', '_');
    Object document =
        Documents.mapTexts(
            managed.policy().document(),
            text -> {
              needsKey |= Bootstrap.isKey(text);
              return Bootstrap.isKey(text) ? Hcl.expression("var.key_arn") : text;
            });
    blocks.add(
        Hcl.resource("aws_iam_policy", name)
            .set("name", managed.name())
            .set("policy", Hcl.jsonencode(document)));
    if (Role.isOfPermissionSet(role.arn())) {
      return;
    }
    blocks.add(
        Hcl.resource("aws_iam_role_policy_attachment", name)
            .set("role", Hcl.expression("basename(var.role)"))
            .set("policy_arn", Hcl.expression("aws_iam_policy." + name + ".arn")));
  }

  private void addModule() {
    List<Hcl> module = new ArrayList<>();
    module.add(ModuleBlocks.requirements());
    module.add(
        ModuleBlocks.variable(
                "role",
                "string",
                "The role that reads the share: its path, if it has one, and its name.")
            .set(
                "default",
                share.namesRole()
                    ? role.arn().substring(roleArnStart.length())
                    : Optional.empty()));
    if (needsKey) {
      module.add(
          ModuleBlocks.variable(
              "key_arn",
              "string",
              "The key that encrypts the files. Their owner tells you its ARN."));
    }
    module.addAll(blocks);
    files.add(
        new Artifact(
            share.folder() + "terraform/main.tf", Hcl.file(share.origin().file(), module)));
  }

  private void addInstructions() {
    List<Map<String, Object>> fragments = new ArrayList<>();
    for (Role.OwnerPolicy owner : role.ownerPolicies()) {
      files.add(Artifact.json(role.file(owner), owner.policy().document()));
      fragments.add(
          Json.start()
              .with("account", owner.account())
              .with("file", Markdown.code(role.file(owner)))
              .with("merged", merged.contains(owner.resource()))
              .with("resource", Markdown.code(owner.resource()))
              .end());
    }
    String text =
        Template.named("access/share.md")
            .with("origin", Markdown.text(Lines.origin(share.origin().file())))
            .with("name", Markdown.text(share.origin().name()))
            .with("key", role.key())
            .with("holder", holder)
            .with("owner", environment.account())
            .with("consumer", share.account())
            .with("region", environment.region())
            .with("lakeFormation", environment.usesLakeFormation())
            .with("role", share.namesRole() ? Markdown.code(role.arn()) : Optional.empty())
            .with("placeholder", Share.ANY_ROLE)
            .with("keyPlaceholder", needsKey ? Bootstrap.KEY_ID : Optional.empty())
            .with("fragments", fragments)
            .with(
                "earlier", Json.unlessEmpty(Markdown.codes(new TreeSet<>(madeElsewhere.values()))))
            .with("makesLinks", madeElsewhere.size() < share.links().size())
            .with(
                "permissionSet",
                Optional.of(role.arn())
                    .filter(Role::isOfPermissionSet)
                    .map(Role::permissionSet)
                    .map(Markdown::code))
            .with(
                "policies",
                Markdown.codes(role.policies().stream().map(Role.Managed::name).toList()))
            .render();
    files.add(new Artifact(share.folder() + "README.md", text));
  }
}
