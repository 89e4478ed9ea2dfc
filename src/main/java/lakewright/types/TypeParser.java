package lakewright.types;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import lakewright.types.DataType.Decimal;
import lakewright.types.DataType.Field;
import lakewright.types.DataType.ListOf;
import lakewright.types.DataType.MapOf;
import lakewright.types.DataType.Primitive;
import lakewright.types.DataType.Struct;
import lakewright.types.DataType.Timestamp;
import lakewright.types.DataType.Unit;

/** Reads what users write after "type:", in the spelling of Athena, Redshift or Iceberg. */
public final class TypeParser {
  private TypeParser() {}

  public static Optional<DeclaredType> parse(String text) {
    TypeCursor cursor = new TypeCursor(text);
    try {
      DeclaredType declared = declared(cursor);
      cursor.expectEnd();
      return Optional.of(declared);
    } catch (IllegalArgumentException notAType) {
      return Optional.empty();
    }
  }

  private static DeclaredType declared(TypeCursor cursor) {
    StringBuilder words = new StringBuilder(cursor.word());
    for (String next = cursor.word(); !next.isEmpty(); next = cursor.word()) {
      words.append(' ').append(next);
    }
    String name = words.toString().toLowerCase(Locale.ROOT);
    return switch (name) {
      case "varchar", "character varying", "nvarchar" ->
          new DeclaredType(Primitive.STRING, length(cursor, Lengths.MAX), false);
      case "char", "character", "nchar" ->
          new DeclaredType(Primitive.STRING, Math.max(1, length(cursor, Lengths.MAX_FIXED)), true);
      case "binary", "varbinary", "varbyte", "binary varying" ->
          new DeclaredType(Primitive.BINARY, length(cursor, Lengths.MAX_BINARY), false);
      default -> new DeclaredType(unsized(name, cursor), 0, false);
    };
  }

  private static DataType unsized(String name, TypeCursor cursor) {
    return switch (name) {
      case "boolean", "bool" -> Primitive.BOOLEAN;
      case "tinyint" -> Primitive.INT8;
      case "smallint", "int2", "int16" -> Primitive.INT16;
      case "int", "integer", "int4", "int32" -> Primitive.INT32;
      case "bigint", "long", "int8", "int64" -> Primitive.INT64;
      case "float", "real", "float4" -> Primitive.FLOAT;
      case "double", "double precision", "float8" -> Primitive.DOUBLE;
      case "string", "text" -> Primitive.STRING;
      case "super" -> Primitive.JSON;
      case "date" -> Primitive.DATE;
      case "timestamp", "timestamp without time zone" -> new Timestamp(Unit.MICROS, false);
      case "timestamptz", "timestamp with time zone" -> new Timestamp(Unit.MICROS, true);
      case "decimal", "numeric" -> decimal(cursor);
      default -> nested(name, cursor);
    };
  }

  private static int length(TypeCursor cursor, int most) {
    if (!cursor.take('(')) {
      return 0;
    }
    String word = cursor.word();
    int length = word.equalsIgnoreCase("max") ? most : Integer.parseInt(word);
    cursor.require(length >= 1 && length <= most);
    cursor.expect(')');
    return length;
  }

  /** The precision is required, because Athena and Redshift assume different ones. */
  private static Decimal decimal(TypeCursor cursor) {
    cursor.expect('(');
    int precision = cursor.number();
    int scale = cursor.take(',') ? cursor.number() : 0;
    cursor.expect(')');
    cursor.require(precision >= 1 && precision <= Engine.MOST_DIGITS && scale <= precision);
    return new Decimal(precision, scale);
  }

  private static DataType nested(String name, TypeCursor cursor) {
    cursor.expect('<');
    DataType type;
    if (name.equals("struct")) {
      List<Field> fields = new ArrayList<>();
      do {
        String field = cursor.name();
        cursor.expect(':');
        fields.add(new Field(field, declared(cursor).type()));
      } while (cursor.take(','));
      type = new Struct(List.copyOf(fields));
    } else if (name.equals("map")) {
      DataType key = declared(cursor).type();
      cursor.expect(',');
      type = new MapOf(key, declared(cursor).type());
    } else {
      cursor.require(name.equals("array") || name.equals("list"));
      type = new ListOf(declared(cursor).type());
    }
    cursor.expect('>');
    return type;
  }
}
