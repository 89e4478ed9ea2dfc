package lakewright.model;

import java.util.ArrayList;
import java.util.List;

/** Glue checks rights on a table and on each of its ancestors. */
public final class GlueArns {
  private static final String TABLE = ":table/";

  private GlueArns() {}

  public static List<String> of(
      Environment environment, CatalogDatabase database, String region, String table) {
    String catalog = database.isNamespace() ? database.catalog() + "/" : "";
    String arn =
        environment.arn(
            "glue", region, database.account(), "table/" + catalog + database.name() + "/" + table);
    List<String> arns = new ArrayList<>(ancestors(arn));
    arns.add(arn);
    return arns;
  }

  /** The catalogs and database above a Glue table. Any other ARN has none. */
  static List<String> ancestors(String arn) {
    int start = arn.indexOf(TABLE);
    if (start < 0 || !arn.startsWith(":glue:", arn.indexOf(':', "arn:".length()))) {
      return List.of();
    }
    String glue = arn.substring(0, start + 1);
    String database = parent(arn.substring(start + TABLE.length()));
    List<String> arns = new ArrayList<>(List.of(glue + "catalog", glue + "database/" + database));
    for (String catalog = parent(database); !catalog.isEmpty(); catalog = parent(catalog)) {
      arns.add(glue + "catalog/" + catalog);
    }
    return arns;
  }

  private static String parent(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }
}
