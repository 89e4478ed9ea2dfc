package lakewright.jobs.backfill;

import java.util.List;
import java.util.stream.IntStream;
import lakewright.naming.Names;
import lakewright.types.DataType;
import lakewright.types.DataType.Field;
import lakewright.types.DataType.Primitive;
import lakewright.types.NestedVisitor;
import lakewright.types.Widening;

/** What a cast between two tables' types does to the values. */
final class Casts {
  private Casts() {}

  /**
   * Whether the cast keeps every value. The precision of timestamps is checked separately.
   *
   * @param dateDigits whether the values are digits of a date, such as a month, so that text casts
   *     to a number
   */
  static boolean keepsValues(DataType from, DataType to, boolean dateDigits) {
    return from.isNested()
        ? sameShape(from, to)
            && IntStream.range(0, parts(from).size())
                .allMatch(
                    i -> keepsValues(parts(from).get(i).type(), parts(to).get(i).type(), false))
        : keepsScalars(from, to, dateDigits);
  }

  private static boolean keepsScalars(DataType from, DataType to, boolean dateDigits) {
    boolean asText =
        to.isText()
            && (from.isText()
                || from == Primitive.DATE
                || from == Primitive.BOOLEAN
                || from.isSignedInteger());
    return asText
        || (dateDigits && from.isText() && to.isSignedInteger())
        || (isTimestamp(from) && isTimestamp(to))
        || (Widening.isSafe(from, to) && !(isNanosAsNumber(to) && !from.equals(to)));
  }

  static boolean isFinerThanMillis(DataType type) {
    return type == Primitive.INT96
        || (type instanceof DataType.Timestamp time && time.unit() == DataType.Unit.MICROS)
        || parts(type).stream().anyMatch(part -> isFinerThanMillis(part.type()));
  }

  /** Athena casts one struct to another by position, so the names must be in the same order. */
  private static boolean sameShape(DataType from, DataType to) {
    return from.getClass() == to.getClass() && partNames(from).equals(partNames(to));
  }

  private static List<String> partNames(DataType type) {
    return parts(type).stream().map(part -> Names.fold(part.name())).toList();
  }

  private static List<Field> parts(DataType type) {
    return type.accept(new Parts());
  }

  /** What a nested type holds. */
  private record Parts() implements NestedVisitor<List<Field>> {
    @Override
    public List<Field> list(DataType.ListOf type) {
      return List.of(new Field("element", type.element()));
    }

    @Override
    public List<Field> map(DataType.MapOf type) {
      return List.of(new Field("key", type.key()), new Field("value", type.value()));
    }

    @Override
    public List<Field> struct(DataType.Struct type) {
      return type.fields();
    }

    @Override
    public List<Field> leaf(DataType type) {
      return List.of();
    }
  }

  private static boolean isTimestamp(DataType type) {
    return type == Primitive.INT96
        || (type instanceof DataType.Timestamp && !isNanosAsNumber(type));
  }

  /** Tables hold nanoseconds as a plain number. */
  private static boolean isNanosAsNumber(DataType type) {
    return type instanceof DataType.Timestamp time && time.unit() == DataType.Unit.NANOS;
  }
}
