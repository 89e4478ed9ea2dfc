package lakewright.emit.terraform;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import lakewright.emit.Addresses;
import lakewright.emit.Artifact;
import lakewright.emit.GrantBlocks;
import lakewright.model.CatalogDatabase;
import lakewright.model.Deployment;
import lakewright.model.LakeGrant;
import lakewright.model.LakeTable;
import lakewright.model.Share;
import lakewright.render.Hcl;

/** Tells Terraform what was renamed, and what to let go of without destroying it. */
public final class MovesEmitter {
  private MovesEmitter() {}

  public static List<Artifact> emit(Deployment deployment) {
    List<Hcl> blocks = new ArrayList<>();
    deployment
        .history()
        .formerNames()
        .forEach(
            (name, former) -> {
              // The private tables over its files are named after the dataset, so they move too.
              for (LakeTable table : deployment.catalog().lakeTables().named(name).ownTables()) {
                String suffix = table.name().substring(name.length());
                for (int i = 0; i < former.size(); i++) {
                  String next = i + 1 < former.size() ? former.get(i + 1) : name;
                  blocks.add(
                      move(
                          Addresses.table(former.get(i) + suffix), Addresses.table(next + suffix)));
                }
              }
            });
    blocks.addAll(movesOfAccountGrants(deployment));
    for (String dataset : deployment.history().keptGlueTables()) {
      blocks.add(forget(Addresses.table(dataset), "Its dataset is retired"));
    }
    for (CatalogDatabase released : deployment.history().released()) {
      blocks.add(forget(address(released), "It may still hold tables"));
    }
    return blocks.isEmpty()
        ? List.of()
        : List.of(Artifact.terraform("moved", deployment.environment().origin(), blocks));
  }

  /**
   * A grant to an account is named after its only reader there, or else after the account. Without
   * a move, Terraform would revoke and make that one grant in no fixed order when readers come or
   * go. It takes only one move to an address, so the other names form a chain.
   */
  private static List<Hcl> movesOfAccountGrants(Deployment deployment) {
    Map<List<String>, Set<String>> holders = new HashMap<>();
    for (Share share : deployment.access().shares()) {
      for (LakeGrant grant : share.role().lakeGrants()) {
        Set<String> names =
            holders.computeIfAbsent(
                List.of(share.account(), grant.key()), unused -> new TreeSet<>());
        names.add(share.role().key());
        // Only a reader that names its role can have had company.
        if (share.namesRole()) {
          names.add(Share.holderOf(share.account()));
        }
      }
    }
    String account = deployment.environment().account();
    List<Hcl> moves = new ArrayList<>();
    for (LakeGrant grant : deployment.access().lakeGrants()) {
      String to = GrantBlocks.address(grant, account);
      for (String holder :
          holders.getOrDefault(List.of(grant.principal(), grant.key()), Set.of())) {
        if (!grant.byScript() && !holder.equals(grant.holder())) {
          String from =
              GrantBlocks.address(grant.to(holder, grant.principal(), true, false), account);
          moves.add(move(from, to));
          to = from;
        }
      }
    }
    return moves;
  }

  private static Hcl move(String from, String to) {
    return Hcl.block("moved").set("from", Hcl.expression(from)).set("to", Hcl.expression(to));
  }

  private static Hcl forget(String address, String why) {
    return Hcl.block("removed")
        .comment(why + ", so Terraform forgets it and leaves it in place.")
        .set("from", Hcl.expression(address))
        .add(Hcl.block("lifecycle").set("destroy", false));
  }

  private static String address(CatalogDatabase released) {
    if (!released.isNamespace()) {
      return Addresses.database(released.name());
    }
    return released.name().isEmpty()
        ? "aws_s3tables_table_bucket." + Addresses.name(released.tableBucket())
        : "aws_s3tables_namespace." + Addresses.namespaceName(released);
  }
}
