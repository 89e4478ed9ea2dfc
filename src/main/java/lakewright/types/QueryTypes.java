package lakewright.types;

import java.util.Locale;
import java.util.stream.Collectors;

/** The types that Athena's queries, unlike its DDL, know a table's columns by. */
public final class QueryTypes {
  private QueryTypes() {}

  public static String inFiles(DataType type) {
    return spell(type, false);
  }

  public static String inIceberg(DataType type) {
    return spell(type, true);
  }

  private static String spell(DataType type, boolean iceberg) {
    if (type instanceof DataType.ListOf list) {
      return "array(" + spell(list.element(), iceberg) + ")";
    }
    if (type instanceof DataType.MapOf map) {
      return "map(" + spell(map.key(), iceberg) + ", " + spell(map.value(), iceberg) + ")";
    }
    if (type instanceof DataType.Struct struct) {
      // A catalog takes only letters, digits and _ in a field's name.
      return struct.fields().stream()
          .map(
              field ->
                  "\""
                      + field.name().toLowerCase(Locale.ROOT)
                      + "\" "
                      + spell(field.type(), iceberg))
          .collect(Collectors.joining(", ", "row(", ")"));
    }
    Verdict verdict = iceberg ? IcebergTypes.of(type) : AthenaTypes.of(type);
    // A type that files cannot be read as can still be stored, and is then spelled as Iceberg's.
    String name = (verdict.isSupported() ? verdict : IcebergTypes.of(type)).requireType();
    return switch (name) {
      case "int" -> "integer";
      case "long" -> "bigint";
      case "float" -> "real";
      case "string" -> "varchar";
      case "binary" -> "varbinary";
      case "timestamp" -> iceberg ? "timestamp(6)" : "timestamp(3)";
      case "timestamptz" -> "timestamp(6) with time zone";
      default -> name;
    };
  }
}
