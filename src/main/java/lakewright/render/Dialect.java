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
    return nameQuote
        + (name.contains(nameQuote) ? name.replace(nameQuote, nameQuote + nameQuote) : name)
        + nameQuote;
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
    StringBuilder literal = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\'') {
        literal.append(escapedApostrophe);
      } else if (backslashEscapes && c == '\\') {
        literal.append("\\\\");
      } else if (backslashEscapes && c < ' ') {
        literal.append("\\0").append(c / 8).append(c % 8);
      } else {
        literal.append(c);
      }
    }
    return literal.append('\'').toString();
  }
}
