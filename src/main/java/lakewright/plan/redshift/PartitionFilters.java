package lakewright.plan.redshift;

import static lakewright.render.Dialect.REDSHIFT;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import lakewright.model.Load;
import lakewright.model.PartitionKey;
import lakewright.model.Partitioning;
import lakewright.naming.FolderValues;
import lakewright.naming.Placeholders;
import lakewright.types.DataType;

/**
 * The conditions that choose a load's partitions. They use only partition keys, so Redshift prunes.
 */
final class PartitionFilters {
  private static final String FROM = "DATE '" + Placeholders.FROM + "'";
  private static final String TO = "DATE '" + Placeholders.TO + "'";

  private PartitionFilters() {}

  static Optional<String> of(Load load, String source) {
    Partitioning partitioning = load.source().partitioning();
    if (load.mode() == Load.Mode.SNAPSHOT) {
      List<PartitionKey> keys =
          partitioning.timeKeys().isEmpty() ? partitioning.keys() : partitioning.timeKeys();
      String order = keys.size() == 1 ? value(keys.get(0)) : number(keys);
      return Optional.of(order + " = (SELECT MAX(" + order + ") FROM " + source + ")");
    }
    return load.window().map(window -> inRange(windowKeys(load)));
  }

  static String withoutNullPartition(String value) {
    return "NULLIF(" + value + ", " + REDSHIFT.text(FolderValues.NULL) + ")";
  }

  /** The keys that the window tests, if there is one. It takes whole days. */
  static List<PartitionKey> windowKeys(Load load) {
    return load.source().partitioning().timeKeys().stream()
        .filter(key -> load.window().isPresent() && !key.timeFields().equals("H"))
        .toList();
  }

  private static String inRange(List<PartitionKey> keys) {
    PartitionKey first = keys.get(0);
    String name = REDSHIFT.name(first.name());
    if (keys.size() == 1 && first.column().type() == DataType.Primitive.DATE) {
      return name + " BETWEEN " + FROM + " AND " + TO;
    }
    if (keys.size() == 1 && first.format().equals(FolderValues.ISO_DATE)) {
      return name + " BETWEEN '" + Placeholders.FROM + "' AND '" + Placeholders.TO + "'";
    }
    String fields = keys.stream().map(PartitionKey::timeFields).collect(Collectors.joining());
    String pattern = fields.contains("d") ? "YYYYMMDD" : fields.contains("M") ? "YYYYMM" : "YYYY";
    String day = fields.contains("H") ? "(" + number(keys) + ") / 100" : number(keys);
    return day
        + "\n  BETWEEN CAST(TO_CHAR("
        + FROM
        + ", '"
        + pattern
        + "') AS BIGINT)\n  AND CAST(TO_CHAR("
        + TO
        + ", '"
        + pattern
        + "') AS BIGINT)";
  }

  /** The keys as one number, such as 2026013123, which sorts by time whatever their padding. */
  private static String number(List<PartitionKey> keys) {
    List<String> terms = new ArrayList<>();
    String scale = "1";
    for (int i = keys.size() - 1; i >= 0; i--) {
      PartitionKey key = keys.get(i);
      String digits = value(key);
      if (key.column().type() == DataType.Primitive.DATE) {
        digits = "TO_CHAR(" + digits + ", 'YYYYMMDD')";
      } else if (!key.format().chars().allMatch(Character::isLetter)) {
        digits = "REGEXP_REPLACE(" + digits + ", '[^0-9]', '')";
      }
      terms.add(0, "CAST(" + digits + " AS BIGINT)" + (scale.equals("1") ? "" : " * " + scale));
      scale += "00".repeat(key.timeFields().length());
    }
    return String.join("\n  + ", terms);
  }

  private static String value(PartitionKey key) {
    String name = REDSHIFT.name(key.name());
    return key.column().type().isText() ? withoutNullPartition(name) : name;
  }
}
