package lakewright.types;

import lakewright.types.DataType.Decimal;
import lakewright.types.DataType.Primitive;
import lakewright.types.DataType.Time;
import lakewright.types.DataType.Timestamp;
import lakewright.types.DataType.Unit;

/**
 * The types of an Iceberg version 2 table. Athena fills these tables, so where it lacks a type they
 * hold what it reads from the files.
 */
public final class IcebergTypes extends Engine {
  private static final IcebergTypes ENGINE = new IcebergTypes();

  private IcebergTypes() {}

  public static Verdict of(DataType type) {
    return ENGINE.column(type);
  }

  @Override
  String listKeyword() {
    return "list";
  }

  @Override
  Verdict leaf(DataType type) {
    if (type instanceof Decimal decimal) {
      return Verdict.exact("decimal" + digits(decimal));
    }
    if (type instanceof Timestamp timestamp) {
      return timestamp.unit() == Unit.NANOS
          ? rawCount("long", Unit.NANOS, "1970")
          : Verdict.exact(timestamp.utc() ? "timestamptz" : "timestamp");
    }
    if (type instanceof Time time) {
      return time.unit() == Unit.MILLIS
          ? Verdict.unsupported("Athena can neither declare nor fill a time of day")
          : rawCount("long", time.unit(), "midnight");
    }
    if (!(type instanceof Primitive primitive)) {
      return Verdict.exact("binary");
    }
    return switch (primitive) {
      case BOOLEAN, FLOAT, DOUBLE, DATE, BINARY -> Verdict.exact(primitive.toString());
      case INT8, INT16, UINT8, UINT16 -> widened("int");
      case INT32 -> Verdict.exact("int");
      case INT64 -> Verdict.exact("long");
      case UINT32 -> widened("long");
      case STRING, ENUM, JSON -> Verdict.exact("string");
      case INT96 -> Verdict.converted("timestamptz", "it is taken as UTC, to the microsecond");
      case FLOAT16 -> Verdict.unsupported("there is no type for a 16-bit float");
      default -> AthenaTypes.rawBytes(type);
    };
  }
}
