package lakewright.model;

/**
 * A Glue database or an S3 Tables namespace, in some account.
 *
 * @param tableBucket empty for a Glue database
 */
public record CatalogDatabase(String account, String tableBucket, String name) {
  public static CatalogDatabase of(Environment environment, String name) {
    return new CatalogDatabase(environment.account(), "", name);
  }

  public boolean isNamespace() {
    return !tableBucket.isEmpty();
  }

  /** The id that Glue and Lake Formation know its catalog by. */
  public String catalogId() {
    return isNamespace() ? account + ":s3tablescatalog/" + tableBucket : account;
  }
}
