package lakewright.model;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import lakewright.diagnostic.Position;
import lakewright.naming.Names;
import lakewright.types.DataType;

/**
 * A column of a dataset.
 *
 * @param name exactly as the files spell it
 * @param catalogName the name in Glue, Iceberg and Lake Formation
 * @param type what tables over the files read it as
 * @param stored what native and Iceberg tables hold it as
 * @param length in bytes, for text and binary columns
 * @param pii its classes of personal data, sorted
 * @param formerName the column that holds its values in older files, or empty
 * @param at its entry in the spec, or else the dataset's
 */
public record Column(
    String name,
    String catalogName,
    DataType type,
    DataType stored,
    int length,
    boolean notNull,
    List<String> pii,
    String comment,
    String formerName,
    Position at) {

  public Column(
      String name,
      DataType type,
      DataType stored,
      int length,
      boolean notNull,
      List<String> pii,
      String comment,
      String formerName,
      Position at) {
    this(name, Names.fold(name), type, stored, length, notNull, pii, comment, formerName, at);
  }

  /** One that we add for our own use. */
  public static Column own(String name, DataType type, int length, Position at) {
    return new Column(name, type, type, length, false, List.of(), "", "", at);
  }

  /** As a table has it that stores its values under its present name alone. */
  public Column asStored() {
    return new Column(name, stored, stored, length, notNull, pii, comment, "", at);
  }

  public Column withPii(Collection<String> more) {
    Set<String> classes = new TreeSet<>(pii);
    classes.addAll(more);
    return new Column(
        name, type, stored, length, notNull, List.copyOf(classes), comment, formerName, at);
  }
}
