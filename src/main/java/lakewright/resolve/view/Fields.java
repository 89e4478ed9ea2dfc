package lakewright.resolve.view;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.model.Column;

/** The columns of a table, view or subquery, as far as they are known. */
final class Fields {
  static final Fields UNKNOWN = new Fields(List.of(), false);

  private final List<Field> list;
  private final boolean complete;
  private final Map<String, Field> byName = new HashMap<>();

  /**
   * A column.
   *
   * @param name empty when Redshift makes one up
   * @param plain false for nested and binary values, which cannot be keys
   */
  record Field(String name, List<String> pii, boolean plain) {
    static Field of(Column column) {
      return new Field(
          column.catalogName(),
          column.pii(),
          !column.type().isNested() && !column.type().isBinary());
    }
  }

  Fields(List<Field> list, boolean complete) {
    this.list = list;
    this.complete = complete;
    list.forEach(field -> byName.putIfAbsent(field.name(), field));
  }

  List<Field> list() {
    return list;
  }

  /** Whether no column is missing from the list. */
  boolean isComplete() {
    return complete;
  }

  Optional<Field> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** Whether there could be a column that {@link #find} does not know. */
  boolean mayHaveMore() {
    return !complete || byName.containsKey("");
  }

  List<String> names() {
    return list.stream().map(Field::name).filter(name -> !name.isEmpty()).toList();
  }
}
