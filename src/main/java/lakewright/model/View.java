package lakewright.model;

import java.util.List;

/**
 * A Redshift view. A deployment lists each after those that it reads.
 *
 * @param refreshedByPipeline whether it is materialized and Redshift does not refresh it unasked
 * @param columns its output, as far as the query tells
 * @param pii the classes of all the columns that it reads
 */
public record View(
    Origin origin,
    String schema,
    String view,
    boolean materialized,
    boolean refreshedByPipeline,
    String query,
    TableLayout layout,
    List<Source> sources,
    List<String> columns,
    List<String> pii) {

  /**
   * A table or view that the query reads.
   *
   * @param entry the dataset, link or view that defines it, or empty when it is not ours
   */
  public record Source(String entry, String schema, String table, boolean external) {
    /** The table that a name tells of: "orders$files" describes the Iceberg table "orders". */
    public static String described(String name) {
      return name.split("\\$", -1)[0];
    }
  }

  public String name() {
    return origin.name();
  }
}
