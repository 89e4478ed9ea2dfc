package lakewright.model.history;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lakewright.model.CatalogDatabase;
import lakewright.model.Environment;

/**
 * An object at one time, in the words that records store. The constants name the settings.
 *
 * @param columns the settings of each column, in order, by its name in the catalog
 */
public record State(Map<String, String> settings, Map<String, Map<String, String>> columns) {
  public static final String SCHEMA = "schema";
  public static final String NAME = "name";
  public static final String BUCKET = "bucket";
  public static final String LOCATION = "location";
  public static final String OWNER = "owner";
  public static final String COMMENT = "comment";
  public static final String STYLE = "dist_style";
  public static final String MATERIALIZED = "materialized";

  /** A hash of all that defines the object, where a change of any of it has the same effect. */
  public static final String DEFINITION = "definition";

  /** How many views stand between a view and the tables. */
  public static final String DEPTH = "depth";

  /** {@link #KEPT} or {@link #DROPPED} once the specs no longer have the object. */
  public static final String RETIRED = "retired";

  public static final String KEPT = "kept";
  public static final String DROPPED = "dropped";

  public static final String TYPE = "type";
  public static final String NOT_NULL = "not_null";
  public static final String ENCODE = "encode";
  public static final String DIST_KEY = "dist_key";

  /** A column's place in the sort key, from 1. */
  public static final String SORT_KEY = "sort_key";

  /** Marks the columns that identify a row. */
  public static final String KEY = "key";

  /** The settings of alternating names and values, without those that are empty or false. */
  public static Map<String, String> settings(Object... namesAndValues) {
    Map<String, String> settings = new LinkedHashMap<>(4);
    for (int i = 0; i < namesAndValues.length; i += 2) {
      Object value = namesAndValues[i + 1];
      if (value instanceof String text ? !text.isEmpty() : !Boolean.FALSE.equals(value)) {
        settings.put((String) namesAndValues[i], value.toString());
      }
    }
    return settings;
  }

  public static State of(Object... namesAndValues) {
    return new State(settings(namesAndValues), Map.of());
  }

  /** Empty when it is not set. */
  public String get(String setting) {
    return settings.getOrDefault(setting, "");
  }

  /** Empty when it is not set. */
  public String get(String column, String setting) {
    return columns.getOrDefault(column, Map.of()).getOrDefault(setting, "");
  }

  /** The column's name in the object itself. */
  public String nameOf(String column) {
    return columns.getOrDefault(column, Map.of()).getOrDefault(NAME, column);
  }

  /** Where an Iceberg table is. */
  public CatalogDatabase namespace(Environment environment) {
    return new CatalogDatabase(environment.account(), get(BUCKET), get(SCHEMA));
  }

  /** As "schema.table", for people. */
  public String shown() {
    return get(SCHEMA) + "." + get(NAME);
  }

  /** The columns that have a setting. */
  public List<String> columnsWith(String setting) {
    return columns.keySet().stream().filter(column -> !get(column, setting).isEmpty()).toList();
  }

  public State with(String setting, String value) {
    Map<String, String> changed = new LinkedHashMap<>(settings);
    changed.put(setting, value);
    return new State(changed, columns);
  }

  /** A column that has only a type is written as that type, so that it takes one line. */
  public Map<String, Object> document() {
    Map<String, Object> written = new LinkedHashMap<>();
    columns.forEach(
        (name, column) ->
            written.put(
                name, column.size() == 1 && column.containsKey(TYPE) ? column.get(TYPE) : column));
    Map<String, Object> document = new LinkedHashMap<>(settings);
    if (!written.isEmpty()) {
      document.put("columns", written);
    }
    return document;
  }
}
