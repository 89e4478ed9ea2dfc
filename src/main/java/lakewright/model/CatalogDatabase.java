package lakewright.model;

/**
 * A Glue database or an S3 Tables namespace, in some account.
 *
 * @param tableBucket empty for a Glue database
 */
public record CatalogDatabase(String account, String tableBucket, String name) {
  /** The Glue catalog that federates all table buckets of an account and region. */
  public static final String S3_TABLES = "s3tablescatalog";

  public static CatalogDatabase of(Environment environment, String name) {
    return new CatalogDatabase(environment.account(), "", name);
  }

  public boolean isNamespace() {
    return !tableBucket.isEmpty();
  }

  /** Its catalog as Athena and ARNs name it; empty for the default one. */
  public String catalog() {
    return isNamespace() ? S3_TABLES + "/" + tableBucket : "";
  }

  /** The id that Glue and Lake Formation know its catalog by. */
  public String catalogId() {
    return isNamespace() ? account + ":" + catalog() : account;
  }
}
