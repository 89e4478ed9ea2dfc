package lakewright.model;

import java.util.Optional;

/** A column of a native table, with its name and type in Redshift. */
public record NativeColumn(
    String name, String type, boolean notNull, Optional<Encoding> encoding, Column source) {
  /** Whether it can be a key, or be sorted by. */
  public boolean isComparable() {
    return !isSuper() && !type.startsWith("VARBYTE");
  }

  public boolean isSuper() {
    return type.equals("SUPER");
  }
}
