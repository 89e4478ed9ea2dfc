package lakewright.records;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lakewright.model.history.Migration;

/**
 * A change as a record stores it: only the settings and columns that it touches. It stays the JSON
 * that was first written, because ledgers hold a hash of that.
 *
 * @param renamed the former name of each renamed column, by its new one
 * @param waitsFor and {@code pii} are the {@link Migration.Notes}
 */
record Revision(
    Map<String, Object> before,
    Map<String, Object> after,
    Map<String, String> renamed,
    List<String> waitsFor,
    List<String> pii) {
  private static final String COLUMNS = "columns";

  static Revision between(
      Map<String, Object> before, Map<String, Object> after, Map<String, String> renamed) {
    return new Revision(
        difference(before, after), difference(after, before), renamed, List.of(), List.of());
  }

  Revision with(Migration.Notes notes) {
    return new Revision(before, after, renamed, notes.waitsFor(), notes.pii());
  }

  Migration.Notes notes() {
    return new Migration.Notes(waitsFor, pii);
  }

  /** The whole object before the change, given the whole of it afterwards. */
  Map<String, Object> undo(Map<String, Object> later) {
    Map<String, Object> earlier = new LinkedHashMap<>(later);
    earlier.keySet().removeAll(after.keySet());
    earlier.putAll(before);
    Map<Object, Object> columns = new LinkedHashMap<>();
    columns(later)
        .forEach(
            (name, column) -> {
              String former = renamed.getOrDefault((String) name, (String) name);
              if (!columns(after).containsKey(name) || columns(before).containsKey(former)) {
                columns.put(former, column);
              }
            });
    columns.putAll(columns(before));
    earlier.put(COLUMNS, columns);
    return earlier;
  }

  private static Map<String, Object> difference(
      Map<String, Object> one, Map<String, Object> other) {
    Map<String, Object> own = membersThatDiffer(one, other);
    Map<?, ?> columns = membersThatDiffer(columns(one), columns(other));
    own.computeIfPresent(COLUMNS, (name, all) -> columns.isEmpty() ? null : columns);
    return own;
  }

  private static <K> Map<K, Object> membersThatDiffer(Map<K, ?> one, Map<?, ?> other) {
    Map<K, Object> differing = new LinkedHashMap<>(one);
    differing.entrySet().removeIf(member -> member.getValue().equals(other.get(member.getKey())));
    return differing;
  }

  private static Map<?, ?> columns(Map<String, Object> state) {
    return state.get(COLUMNS) instanceof Map<?, ?> columns ? columns : Map.of();
  }
}
