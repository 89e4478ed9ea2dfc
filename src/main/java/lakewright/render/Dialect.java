package lakewright.render;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Quoting for each SQL dialect. Every name is quoted, so no word is ever reserved. */
public enum Dialect {
  REDSHIFT("\"", "''", true),
  /** Athena's Hive grammar: CREATE EXTERNAL TABLE, ALTER and MSCK. */
  ATHENA_DDL("`", "\\'", true),
  /** Athena's Trino grammar: SELECT, INSERT, MERGE and CTAS. */
  ATHENA_QUERY("\"", "''", false);

  private final String nameQuote;
  private final String escapedApostrophe;
  private final boolean backslashEscapes;

  Dialect(String nameQuote, String escapedApostrophe, boolean backslashEscapes) {
    this.nameQuote = nameQuote;
    this.escapedApostrophe = escapedApostrophe;
    this.backslashEscapes = backslashEscapes;
  }

  public String name(String name) {
    return nameQuote + name.replace(nameQuote, nameQuote + nameQuote) + nameQuote;
  }

  public String name(String schema, String name) {
    return name(schema) + "." + name(name);
  }

  public List<String> names(Collection<String> names) {
    List<String> quoted = new ArrayList<>(names.size());
    for (String name : names) {
      quoted.add(name(name));
    }
    return quoted;
  }

  /** A string literal. It stays on one line wherever the dialect has an escape for line breaks. */
  public String text(String text) {
    String escaped =
        backslashEscapes
            ? text.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r")
            : text;
    return "'" + escaped.replace("'", escapedApostrophe) + "'";
  }
}
