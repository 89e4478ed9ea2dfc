package lakewright.emit.terraform;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lakewright.emit.Addresses;
import lakewright.emit.Artifact;
import lakewright.emit.GrantBlocks;
import lakewright.emit.LinkBlocks;
import lakewright.model.CatalogDatabase;
import lakewright.model.Deployment;
import lakewright.model.LakeGrant;
import lakewright.render.Hcl;

/** Writes the grants that Terraform owns: one resource for each principal and object. */
public final class LakeGrantEmitter {
  private final Deployment deployment;
  private final ColumnGuards guards;
  private final Map<String, Object> principals = new HashMap<>();

  /** The addresses of what this module creates, by "database" or "database.table". */
  private final Map<String, String> created = new HashMap<>();

  private final Map<CatalogDatabase, String> regions;

  private LakeGrantEmitter(Deployment deployment) {
    this.deployment = deployment;
    this.guards = new ColumnGuards(deployment);
    this.regions = deployment.catalog().linkedRegions();
    deployment
        .access()
        .roles()
        .forEach(role -> principals.put(role.arn(), Addresses.roleArn(role)));
    deployment.catalog().databases().stream()
        .filter(database -> !database.existing())
        .forEach(database -> created.put(database.name(), Addresses.database(database.name())));
    deployment
        .catalog()
        .links()
        .forEach(link -> created.put(link.database(), Addresses.database(link.database())));
    deployment
        .catalog()
        .glueTables()
        .forEach(
            table ->
                created.put(table.database() + "." + table.table(), Addresses.table(table.name())));
  }

  public static List<Artifact> emit(Deployment deployment) {
    LakeGrantEmitter emitter = new LakeGrantEmitter(deployment);
    List<Artifact> files = new ArrayList<>();
    Map<String, List<Hcl>> byHolder = new TreeMap<>();
    for (LakeGrant grant : deployment.access().lakeGrants()) {
      if (!grant.byScript()) {
        files.add(Artifact.json(grant.file(), grant.apiInput()));
        byHolder
            .computeIfAbsent(grant.holder().replace('-', '_'), holder -> new ArrayList<>())
            .add(emitter.resource(grant));
      }
    }
    byHolder.forEach(
        (holder, blocks) ->
            files.add(
                Artifact.terraform("grants_" + holder, deployment.environment().origin(), blocks)));
    emitter.guards.file().ifPresent(files::add);
    return files;
  }

  private Hcl resource(LakeGrant grant) {
    String account = deployment.environment().account();
    CatalogDatabase database = grant.database();
    boolean local = database.catalogId().equals(account) && !regions.containsKey(database);
    Hcl resource =
        GrantBlocks.of(
                grant,
                account,
                principals.getOrDefault(grant.principal(), grant.principal()),
                name(local, database.name(), database.name()),
                name(local, database.name() + "." + grant.table(), grant.table()))
            .set("region", Optional.ofNullable(regions.get(database)))
            .set(
                "depends_on",
                guards.awaitedBy(grant).or(() -> Addresses.awaited(deployment, database)));
    boolean onLink = local && deployment.catalog().links().has(database.name());
    return onLink ? resource.add(LinkBlocks.replacedWith(database.name())) : resource;
  }

  private Object name(boolean local, String key, String name) {
    String address = local ? created.get(key) : null;
    return address == null ? name : Hcl.expression(address + ".name");
  }
}
