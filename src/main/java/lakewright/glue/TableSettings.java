package lakewright.glue;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import lakewright.model.FileFormat;
import lakewright.model.Partitioning;
import lakewright.naming.Names;
import lakewright.render.Json;

/**
 * A Glue table in the keys of a spec: what an imported dataset's draft says, and what a record says
 * on behalf of a dataset that is not ours.
 */
public record TableSettings(GlueTable table) {
  private static final Set<String> KEY_TYPES =
      Set.of("string", "date", "tinyint", "smallint", "int", "integer", "bigint");
  private static final Pattern DATE_FORMAT =
      Pattern.compile("yyyy([-/_. ]?MM([-/_. ]?dd([-/_. ]?HH)?)?)?");
  private static final Pattern BOUND =
      Pattern.compile("[\\d/_. -]+|NOW *([+-] *\\d+ *(YEAR|MONTH|WEEK|DAY|HOUR)S?)?");

  /** Text, lists and maps, by key. The location is left to the caller. */
  public Map<String, Object> all() {
    Map<String, Object> columns = new LinkedHashMap<>();
    jsonKeys().forEach((column, key) -> columns.put(column, Map.of("json_key", key)));
    return Json.object(
        "format", Names.of(table.format()),
        "csv", Json.unlessEmpty(csv()),
        "layout", Json.unlessEmpty(layout()),
        "partitions", Json.unlessEmpty(partitions()),
        "columns", Json.unlessEmpty(columns));
  }

  /**
   * Key=value folders stand in for those that follow no pattern, so that the keys have an order.
   */
  public String layout() {
    return hasLayout() ? table.layout() : Partitioning.hiveStyle(table.partitionKeys().keySet());
  }

  public boolean hasLayout() {
    return table.partitionKeys().keySet().stream()
        .allMatch(key -> table.layout().contains("{" + key + "}"));
  }

  /** By column, where the JSON SerDe maps one to a key of another name. */
  public Map<String, String> jsonKeys() {
    Map<String, String> keys = new LinkedHashMap<>();
    for (String column : table.columns().keySet()) {
      String key = table.setting("mapping." + Names.fold(column));
      if (table.format() == FileFormat.JSON && !key.isEmpty()) {
        keys.put(column, key);
      }
    }
    return keys;
  }

  public Map<String, Object> csv() {
    if (table.format() != FileFormat.CSV || whyLinesAreOpaque().isPresent()) {
      return Map.of();
    }
    String marker = table.setting("serialization.null.format") + table.setting("nullvalue");
    return Json.object(
        "delimiter", delimiter(),
        "header", String.valueOf(table.isOn("header") || headerLines().equals("1")),
        "quoted", String.valueOf(isQuoted()),
        "backslash_escapes", Optional.of("true").filter(unused -> escape().equals("\\")),
        "null_marker", Json.unlessEmpty(marker).map(text -> List.of("", text)));
  }

  /** A crawler notes quotes, yet may choose a SerDe that does not know them. */
  public boolean isQuoted() {
    return table.misdescribed()
        || table.serde().endsWith("OpenCSVSerde")
        || table.isOn("areColumnsQuoted");
  }

  /** Why a spec cannot say how its text is written, as a clause. */
  public Optional<String> whyLinesAreOpaque() {
    if (table.format() == FileFormat.JSON && table.isOn("dots.in.keys")) {
      return Optional.of("its SerDe respells the keys that have dots");
    }
    if (!Set.of("", "utf-8", "utf8")
        .contains(Names.fold(table.setting("serialization.encoding")))) {
      return Optional.of("its files are not in UTF-8");
    }
    if (!Set.of("", "0").contains(table.setting("skip.footer.line.count"))
        || !Set.of("", "0", table.format() == FileFormat.CSV ? "1" : "none")
            .contains(headerLines())) {
      return Optional.of("its files have a footer, or more than a line of headings");
    }
    boolean usual =
        delimiter().length() == 1
            && delimiter().charAt(0) < 128
            && Set.of("", "\"").contains(table.setting("quoteChar") + table.setting("quote"))
            && Set.of("", "\\", "\"", "\001", "\002").contains(escape());
    return usual || table.format() != FileFormat.CSV
        ? Optional.empty()
        : Optional.of("its delimiter, quote or escape character is unusual");
  }

  private String headerLines() {
    return table.setting("skip.header.line.count");
  }

  private String delimiter() {
    String usual = isQuoted() ? "," : "\001";
    return List.of("separatorChar", "field.delim", "sep", "delimiter").stream()
        .map(table::setting)
        .filter(given -> !given.isEmpty())
        .findFirst()
        .map(given -> given.equals("\\t") ? "\t" : given)
        .orElse(usual);
  }

  private String escape() {
    if (table.misdescribed()) {
      return table.settings().getOrDefault("escape", "\\");
    }
    return table.serde().endsWith("OpenCSVSerde")
        ? table.settings().getOrDefault("escapeChar", "\\")
        : table.setting("escape.delim");
  }

  /** A key whose type no dataset's key can have. It counts as a string. */
  public Optional<String> oddlyTypedKey() {
    return table.partitionKeys().entrySet().stream()
        .filter(key -> !KEY_TYPES.contains(key.getValue()) && !key.getValue().contains("char("))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** Whether it has projection, and a spec can say the same. */
  public boolean spellsProjection() {
    return table.projects()
        && hasLayout()
        && !layout().replace("}/", "").contains("}")
        && table.partitionKeys().keySet().stream().noneMatch(key -> projection(key).isEmpty());
  }

  public Map<String, Map<String, Object>> partitions() {
    boolean projected = spellsProjection();
    Map<String, Map<String, Object>> keys = new LinkedHashMap<>();
    table
        .partitionKeys()
        .forEach(
            (key, type) -> {
              keys.put(key, Json.object("type", KEY_TYPES.contains(type) ? type : "string"));
              if (projected) {
                keys.get(key).putAll(projection(key));
              }
            });
    return keys;
  }

  private Map<String, Object> projection(String key) {
    String prefix = "projection." + key + ".";
    List<String> range = list(table.setting(prefix + "range"));
    String format = table.setting(prefix + "format");
    boolean ranged =
        range.size() == 2
            && range.stream().allMatch(BOUND.asMatchPredicate())
            && Set.of("", "1").contains(table.setting(prefix + "interval"));
    return switch (Names.fold(table.setting(prefix + "type"))) {
      case "enum" ->
          Json.object("values", List.of(table.setting(prefix + "values").split(",", -1)));
      case "integer" ->
          ranged
              ? Json.object(
                  "range", range, "digits", table.settings().getOrDefault(prefix + "digits", "1"))
              : Map.of();
      case "date" ->
          ranged && DATE_FORMAT.matcher(format).matches()
              ? Json.object("format", format, "range", range)
              : Map.of();
      default -> Map.of();
    };
  }

  private static List<String> list(String text) {
    return List.of(text.strip().split(" *, *", -1));
  }
}
