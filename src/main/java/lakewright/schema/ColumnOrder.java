package lakewright.schema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import lakewright.model.Column;
import lakewright.naming.Names;

/** Known columns keep their places and new ones follow, as they do in a table that is altered. */
final class ColumnOrder {
  private ColumnOrder() {}

  /** Takes the recorded catalog names, in their order. */
  static TableSchema follow(TableSchema schema, Set<String> recorded) {
    List<Column> columns = schema.stored().stream().map(ResolvedColumn::column).toList();
    List<String> names = columns.stream().map(Column::catalogName).toList();
    if (recorded.isEmpty() || names.equals(List.copyOf(recorded))) {
      return schema;
    }
    Map<String, String> presentNames = new HashMap<>();
    names.forEach(name -> presentNames.put(name, name));
    columns.stream()
        .filter(
            column -> !column.formerName().isEmpty() && !recorded.contains(column.catalogName()))
        .forEach(column -> presentNames.put(Names.fold(column.formerName()), column.catalogName()));
    List<String> order =
        Stream.concat(
                recorded.stream().map(presentNames::get).filter(Objects::nonNull), names.stream())
            .distinct()
            .toList();
    return order.equals(names) ? schema : schema.inOrder(order);
  }
}
