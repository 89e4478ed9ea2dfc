package lakewright.types;

import java.util.List;

/** The type of a column, in no engine's words. {@code toString} is stable and fit for messages. */
public sealed interface DataType {

  /** Types without parameters. */
  enum Primitive implements DataType {
    BOOLEAN,
    INT8,
    INT16,
    INT32,
    INT64,
    UINT8,
    UINT16,
    UINT32,
    UINT64,
    FLOAT16,
    FLOAT,
    DOUBLE,
    STRING,
    ENUM,
    JSON,
    BINARY,
    UUID,
    DATE,
    INT96,
    NULL
  }

  /** The precision of a time or timestamp. */
  enum Unit {
    MILLIS,
    MICROS,
    NANOS
  }

  record Decimal(int precision, int scale) implements DataType {}

  record Timestamp(Unit unit, boolean utc) implements DataType {}

  record ListOf(DataType element) implements DataType {}

  record MapOf(DataType key, DataType value) implements DataType {}

  record Struct(List<Field> fields) implements DataType {}

  /** A member of a struct. */
  record Field(String name, DataType type) {}

  default boolean isNested() {
    return this instanceof ListOf || this instanceof MapOf || this instanceof Struct;
  }

  /** Whether Redshift holds the value in a VARCHAR, which needs a length. */
  default boolean isText() {
    return this == Primitive.STRING || this == Primitive.ENUM || this == Primitive.JSON;
  }
}
