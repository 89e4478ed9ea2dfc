package lakewright.emit.lakeformation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lakewright.emit.Addresses;
import lakewright.emit.Artifact;
import lakewright.model.CatalogDatabase;
import lakewright.model.Deployment;
import lakewright.model.LakeGrant;
import lakewright.render.Hcl;
import lakewright.render.Json;

/** Writes the grants that Terraform owns: one resource for each principal and object. */
public final class LakeGrantEmitter {
  private final Deployment deployment;
  private final Map<String, Object> principals = new HashMap<>();

  /** The addresses of what this module creates, by "database" or "database.table". */
  private final Map<String, String> created = new HashMap<>();

  private LakeGrantEmitter(Deployment deployment) {
    this.deployment = deployment;
    deployment.roles().forEach(role -> principals.put(role.arn(), Addresses.roleArn(role)));
    deployment.databases().stream()
        .filter(database -> !database.existing())
        .forEach(database -> created.put(database.name(), Addresses.database(database.name())));
    deployment
        .links()
        .forEach(link -> created.put(link.database(), Addresses.database(link.database())));
    deployment
        .lakeTables()
        .forEach(
            table ->
                created.put(table.database() + "." + table.table(), Addresses.table(table.name())));
  }

  public static List<Artifact> emit(Deployment deployment) {
    LakeGrantEmitter emitter = new LakeGrantEmitter(deployment);
    List<Artifact> files = new ArrayList<>();
    Map<String, List<Hcl>> byHolder = new TreeMap<>();
    for (LakeGrant grant : deployment.lakeGrants()) {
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
    return files;
  }

  private Hcl resource(LakeGrant grant) {
    String account = deployment.environment().account();
    CatalogDatabase database = grant.database();
    boolean local = database.catalogId().equals(account);
    String object =
        grant.key().startsWith(account) ? grant.key().substring(account.length() + 1) : grant.key();
    Hcl target =
        Hcl.block(
                grant.table().isEmpty()
                    ? "database"
                    : grant.columns().isEmpty() ? "table" : "table_with_columns")
            .set("catalog_id", local ? Optional.empty() : database.catalogId())
            .set(
                grant.table().isEmpty() ? "name" : "database_name",
                name(local, database.name(), database.name()));
    if (grant.table().equals(LakeGrant.ALL_TABLES)) {
      target.set("wildcard", true);
    } else if (!grant.table().isEmpty()) {
      target
          .set("name", name(local, database.name() + "." + grant.table(), grant.table()))
          .set("column_names", Json.unlessEmpty(grant.columns()));
    }
    return Hcl.resource(
            "aws_lakeformation_permissions",
            Addresses.name(grant.holder().replace('-', '_'), object))
        .set("principal", principals.getOrDefault(grant.principal(), grant.principal()))
        .set("permissions", grant.permissions())
        .set(
            "permissions_with_grant_option",
            grant.grantOption() ? grant.permissions() : Optional.empty())
        .set(
            "depends_on",
            Addresses.namespace(deployment, database)
                .map(namespace -> List.of(Hcl.expression(namespace))))
        .add(target);
  }

  private Object name(boolean local, String key, String name) {
    String address = local ? created.get(key) : null;
    return address == null ? name : Hcl.expression(address + ".name");
  }
}
