package lakewright.glue;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import lakewright.model.FileFormat;
import lakewright.naming.Names;

/**
 * What Glue says of a table, less the bookkeeping that changes with each crawl or commit. Records
 * store the components by name.
 *
 * @param location in a record it may hold variables
 * @param serde the class that reads its rows; empty for Iceberg and Delta
 * @param settings the parameters, of the table and of its SerDe, that decide how it is read
 * @param columns each one's type in Glue's words, in order
 * @param layout its folders, as "dt={dt}/"; empty if it has no keys, or they follow no one pattern
 * @param misdescribed whether Glue's own columns or location are not the table's, as Spark leaves
 *     them
 */
public record GlueTable(
    FileFormat format,
    String location,
    String serde,
    Map<String, String> settings,
    Map<String, String> columns,
    Map<String, String> partitionKeys,
    String layout,
    boolean misdescribed) {
  /** The setting that holds the partition keys of an Iceberg or Delta table, which are columns. */
  public static final String KEYS = "partition.keys";

  public GlueTable at(String folder, String folders) {
    return new GlueTable(
        format, folder, serde, settings, columns, partitionKeys, folders, misdescribed);
  }

  public GlueTable asMisdescribed() {
    return new GlueTable(format, location, serde, settings, columns, partitionKeys, layout, true);
  }

  public String setting(String name) {
    return settings.getOrDefault(name, "");
  }

  public boolean isOn(String setting) {
    return setting(setting).equalsIgnoreCase("true");
  }

  /** Whether Athena computes its partitions, so that nobody needs to register them. */
  public boolean projects() {
    return isOn("projection.enabled") && !partitionKeys.isEmpty();
  }

  /** All that a plan compares, each under the words by which a report names it. */
  public Map<String, String> traits() {
    Map<String, String> traits = new LinkedHashMap<>();
    traits.put("format", Names.of(format));
    traits.put("location", location);
    if (!serde.isEmpty()) {
      traits.put("SerDe", serde);
    }
    new TreeMap<>(settings).forEach((name, value) -> traits.put("parameter " + name, value));
    if (projects()) {
      traits.put("layout", layout);
    }
    columns.forEach((name, type) -> traits.put("column " + Names.fold(name), type));
    partitionKeys.forEach((name, type) -> traits.put("partition key " + name, type));
    if (format == FileFormat.CSV) {
      int number = 0;
      for (String name : columns.keySet()) {
        traits.put("field " + ++number, Names.fold(name));
      }
    }
    return traits;
  }
}
