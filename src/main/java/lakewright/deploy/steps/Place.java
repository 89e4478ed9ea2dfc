package lakewright.deploy.steps;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import lakewright.model.CatalogDatabase;

/**
 * A name that only one thing can have: of a table or view in Redshift, of a schema there, or of an
 * Iceberg table.
 *
 * @param bucket the table bucket of an Iceberg table, or {@link #GLUE}; else empty
 * @param name empty for a schema
 */
public record Place(String bucket, String schema, String name) implements Comparable<Place> {
  /** Stands for the bucket of a table in the ordinary catalog. */
  private static final String GLUE = CatalogDatabase.DEFAULT_CATALOG;

  private static final Comparator<Place> ORDER =
      Comparator.comparing(Place::bucket).thenComparing(Place::schema).thenComparing(Place::name);

  public static Place relation(String schema, String name) {
    return new Place("", schema, name);
  }

  public static Place schema(String schema) {
    return new Place("", schema, "");
  }

  public static Place inGlue(String database, String name) {
    return new Place(GLUE, database, name);
  }

  /** The table that the input of a call to S3 Tables names. */
  public static Place ofTablesInput(JsonNode input) {
    return new Place(
        afterLastSlash(input.path("tableBucketARN")),
        input.path("namespace").asText(),
        input.path("name").asText());
  }

  /** The table that the input of a Lake Formation grant names. */
  public static Place ofGrantInput(JsonNode input) {
    JsonNode table = input.path("Resource").elements().next();
    JsonNode catalog = table.path("CatalogId");
    return new Place(
        catalog.asText().contains("/") ? afterLastSlash(catalog) : GLUE,
        table.path("DatabaseName").asText(),
        table.path("Name").asText());
  }

  public boolean isIceberg() {
    return !bucket.isEmpty();
  }

  public boolean isInGlue() {
    return bucket.equals(GLUE);
  }

  public boolean isSchema() {
    return name.isEmpty();
  }

  /** The id of the Glue catalog that holds an Iceberg table. */
  public String catalogId(String account) {
    return new CatalogDatabase(account, isInGlue() ? "" : bucket, schema).catalogId();
  }

  @Override
  public int compareTo(Place other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return (isIceberg() && !isInGlue() ? bucket + "/" : "")
        + schema
        + (isSchema() ? "" : "." + name);
  }

  private static String afterLastSlash(JsonNode id) {
    return id.asText().substring(id.asText().lastIndexOf('/') + 1);
  }
}
