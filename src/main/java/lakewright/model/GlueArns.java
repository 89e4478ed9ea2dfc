package lakewright.model;

import java.util.ArrayList;
import java.util.List;

/** Glue checks rights on a table and on each of its ancestors. */
public final class GlueArns {
  private GlueArns() {}

  public static List<String> of(
      Environment environment, CatalogDatabase database, String region, String table) {
    String glue = environment.arn("glue", region, database.account(), "");
    String path =
        database.isNamespace()
            ? "s3tablescatalog/" + database.tableBucket() + "/" + database.name()
            : database.name();
    List<String> arns =
        new ArrayList<>(
            List.of(
                glue + "catalog", glue + "database/" + path, glue + "table/" + path + "/" + table));
    if (database.isNamespace()) {
      arns.add(glue + "catalog/s3tablescatalog");
      arns.add(glue + "catalog/s3tablescatalog/" + database.tableBucket());
    }
    return arns;
  }
}
