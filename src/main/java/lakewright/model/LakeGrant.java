package lakewright.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.naming.Names;
import lakewright.render.Json;

/**
 * A Lake Formation grant.
 *
 * @param holder names the principal in file names: a role's key, or the reader that is an account
 * @param principal a role's ARN or an account id
 * @param table empty for the database itself, or {@link #ALL_TABLES}
 * @param columns an include list, or none for the whole table
 * @param byScript whether lakewright apply makes it, because lakewright apply makes the table
 */
public record LakeGrant(
    String holder,
    String principal,
    CatalogDatabase database,
    String table,
    List<String> columns,
    List<String> permissions,
    boolean grantOption,
    boolean byScript) {

  public static final String ALL_TABLES = "*";

  /** The principal that stands for whoever IAM lets in. */
  public static final String EVERYONE = "IAM_ALLOWED_PRINCIPALS";

  /** Unique among the holder's grants, and safe as part of a file name. */
  public String key() {
    String bucket = database.isNamespace() ? "s3tables." + database.tableBucket() + "." : "";
    String object = table.isEmpty() ? "" : table.equals(ALL_TABLES) ? ".all-tables" : "." + table;
    return database.account() + "." + bucket + database.name() + object;
  }

  /** Its principal and its object, whatever it permits. */
  public List<String> identity() {
    return List.of(principal, key());
  }

  /** As "database.table". */
  public String tableName() {
    return database.name() + "." + table;
  }

  /** The same permissions on the same object, for another principal. */
  public LakeGrant to(String newHolder, String newPrincipal, boolean withOption, boolean scripted) {
    return new LakeGrant(
        newHolder, newPrincipal, database, table, columns, permissions, withOption, scripted);
  }

  /** Where its API input is written. */
  public String file() {
    return "lakeformation/grants/" + holder + "/" + Names.shorten(key(), 200, '-') + ".json";
  }

  /** The input of GrantPermissions, and of RevokePermissions. */
  public Map<String, Object> apiInput() {
    return Json.start()
        .with("Principal", Json.object("DataLakePrincipalIdentifier", principal))
        .with("Resource", resource())
        .with("Permissions", permissions)
        .with("PermissionsWithGrantOption", grantOption ? permissions : Optional.empty())
        .end();
  }

  private Map<String, Object> resource() {
    Map<String, Object> object = Json.object("CatalogId", database.catalogId());
    object.put(table.isEmpty() ? "Name" : "DatabaseName", database.name());
    if (table.isEmpty()) {
      return Json.object("Database", object);
    }
    object.putAll(
        table.equals(ALL_TABLES)
            ? Json.object("TableWildcard", Map.of())
            : Json.object("Name", table));
    if (columns.isEmpty()) {
      return Json.object("Table", object);
    }
    object.put("ColumnNames", columns);
    return Json.object("TableWithColumns", object);
  }
}
