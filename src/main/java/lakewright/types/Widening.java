package lakewright.types;

import lakewright.types.DataType.Decimal;
import lakewright.types.DataType.Field;
import lakewright.types.DataType.Fixed;
import lakewright.types.DataType.ListOf;
import lakewright.types.DataType.MapOf;
import lakewright.types.DataType.Primitive;
import lakewright.types.DataType.Struct;
import lakewright.types.DataType.Timestamp;
import lakewright.types.DataType.Unit;

/** Which types hold all the values of which others. */
public final class Widening {
  private static final int FLOAT_EXACT_BITS = 24;
  private static final int DOUBLE_EXACT_BITS = 53;

  private Widening() {}

  /** Whether every value of one type fits the other. Says nothing of what an engine can alter. */
  public static boolean isSafe(DataType from, DataType to) {
    if (from == to || from == Primitive.NULL) {
      return true;
    }
    if (bits(from) > 0) {
      return holdsInteger(from, to);
    }
    if (from instanceof Decimal narrow && to instanceof Decimal wide) {
      return wide.scale() >= narrow.scale() && wholeDigits(wide) >= wholeDigits(narrow);
    }
    if (to instanceof Timestamp wide) {
      // Nanoseconds end in 2262, so they are no wider than the other units.
      return from instanceof Timestamp narrow
          ? narrow.utc() == wide.utc()
              && (narrow.unit() == wide.unit()
                  || (narrow.unit() == Unit.MILLIS && wide.unit() == Unit.MICROS))
          : from == Primitive.DATE && !wide.utc() && wide.unit() != Unit.NANOS;
    }
    if (from instanceof ListOf narrow && to instanceof ListOf wide) {
      return isSafe(narrow.element(), wide.element());
    }
    if (from instanceof MapOf narrow && to instanceof MapOf wide) {
      return isSafe(narrow.key(), wide.key()) && isSafe(narrow.value(), wide.value());
    }
    if (from instanceof Struct narrow && to instanceof Struct wide) {
      return narrow.fields().stream().allMatch(field -> holdsField(field, wide));
    }
    if (to == Primitive.BINARY) {
      return from.isBinary() || from instanceof Fixed || from == Primitive.UUID;
    }
    if (to == Primitive.FLOAT || to == Primitive.DOUBLE) {
      return from == Primitive.FLOAT16 || from == Primitive.FLOAT;
    }
    return to == Primitive.STRING ? from.isText() : from.equals(to);
  }

  private static boolean holdsField(Field field, Struct wide) {
    return wide.fields().stream()
        .anyMatch(other -> other.name().equals(field.name()) && isSafe(field.type(), other.type()));
  }

  private static boolean holdsInteger(DataType from, DataType to) {
    int bits = bits(from);
    if (to instanceof Decimal decimal) {
      return wholeDigits(decimal) >= Math.ceil(bits * Math.log10(2));
    }
    if (to == Primitive.FLOAT || to == Primitive.DOUBLE) {
      return bits <= (to == Primitive.FLOAT ? FLOAT_EXACT_BITS : DOUBLE_EXACT_BITS);
    }
    return bits(to) >= bits && (isSigned(to) || !isSigned(from));
  }

  private static int wholeDigits(Decimal decimal) {
    return decimal.precision() - decimal.scale();
  }

  private static boolean isSigned(DataType integer) {
    return bits(integer) % Byte.SIZE != 0;
  }

  /** The bits of an integer type without its sign, or 0 for any other type. */
  private static int bits(DataType type) {
    if (!(type instanceof Primitive primitive)) {
      return 0;
    }
    return switch (primitive) {
      case INT8 -> 7;
      case UINT8 -> 8;
      case INT16 -> 15;
      case UINT16 -> 16;
      case INT32 -> 31;
      case UINT32 -> 32;
      case INT64 -> 63;
      case UINT64 -> 64;
      default -> 0;
    };
  }
}
