package lakewright.model.history;

import java.util.LinkedHashMap;
import java.util.Map;
import lakewright.render.Json;

/**
 * One change, as only the settings and columns that it touches.
 *
 * @param renamed the former name of each renamed column, by its new one
 */
public record Revision(State before, State after, Map<String, String> renamed) {

  public static Revision between(State before, State after, Map<String, String> renamed) {
    boolean same =
        before.settings().equals(after.settings()) && before.columns().equals(after.columns());
    return same
        ? new Revision(State.of(), State.of(), renamed)
        : new Revision(difference(before, after), difference(after, before), renamed);
  }

  public boolean isEmpty() {
    return before.settings().isEmpty()
        && before.columns().isEmpty()
        && after.settings().isEmpty()
        && after.columns().isEmpty();
  }

  /** The whole object before the change, given the whole of it afterwards. */
  public State undo(State later) {
    Map<String, String> settings = new LinkedHashMap<>(later.settings());
    settings.keySet().removeAll(after.settings().keySet());
    settings.putAll(before.settings());
    Map<String, Map<String, String>> columns = new LinkedHashMap<>();
    later
        .columns()
        .forEach(
            (name, column) -> {
              String former = renamed.getOrDefault(name, name);
              if (!after.columns().containsKey(name) || before.columns().containsKey(former)) {
                columns.put(former, before.columns().getOrDefault(former, column));
              }
            });
    columns.putAll(before.columns());
    return new State(settings, columns);
  }

  public Map<String, Object> document() {
    return Json.start()
        .with("before", before.document())
        .with("after", after.document())
        .with("renamed", Json.unlessEmpty(renamed))
        .end();
  }

  private static State difference(State one, State other) {
    Map<String, String> settings = new LinkedHashMap<>(one.settings());
    settings
        .entrySet()
        .removeIf(setting -> setting.getValue().equals(other.settings().get(setting.getKey())));
    Map<String, Map<String, String>> columns = new LinkedHashMap<>();
    one.columns()
        .forEach(
            (name, column) -> {
              if (!column.equals(other.columns().get(name))) {
                columns.put(name, column);
              }
            });
    return new State(settings, columns);
  }
}
