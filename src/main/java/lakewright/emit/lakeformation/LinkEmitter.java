package lakewright.emit.lakeformation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lakewright.emit.Addresses;
import lakewright.emit.Artifact;
import lakewright.model.CatalogDatabase;
import lakewright.model.Deployment;
import lakewright.model.Link;
import lakewright.naming.Names;
import lakewright.render.Hcl;
import lakewright.render.Json;

/** Writes each resource link. A link has no description: updating one would change its target. */
public final class LinkEmitter {
  private LinkEmitter() {}

  public static List<Artifact> emit(Deployment deployment) {
    List<Artifact> files = new ArrayList<>();
    for (Link link : deployment.links()) {
      CatalogDatabase target = link.target();
      Map<String, Object> database =
          Json.start()
              .with("Name", link.database())
              .with(
                  "TargetDatabase",
                  Json.start()
                      .with("CatalogId", target.catalogId())
                      .with("DatabaseName", target.name())
                      .with("Region", link.region())
                      .end())
              .end();
      files.add(
          Artifact.json(
              "lakeformation/links/" + link.database() + ".json",
              Json.object(
                  "CatalogId", deployment.environment().account(), "DatabaseInput", database)));
      String name = Addresses.name(link.database());
      Hcl identity =
          Hcl.resource("terraform_data", name)
              .comment(
                  "An update through a link would reach its target, so a new target replaces the link.")
              .set(
                  "input",
                  target.catalogId()
                      + "/"
                      + target.name()
                      + link.region().map(region -> "/" + region).orElse(""));
      Hcl resource =
          Hcl.resource("aws_glue_catalog_database", name)
              .set("name", link.database())
              .set("depends_on", Addresses.awaited(deployment, target))
              .add(
                  Hcl.block("target_database")
                      .set("catalog_id", target.catalogId())
                      .set("database_name", target.name())
                      .set("region", link.region()))
              .add(
                  Hcl.block("lifecycle")
                      .set(
                          "replace_triggered_by",
                          List.of(Hcl.expression("terraform_data." + name))));
      files.add(
          Artifact.terraform(
              "link_" + Names.fold(link.name()), link.origin(), List.of(resource, identity)));
    }
    return files;
  }
}
