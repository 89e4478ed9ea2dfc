package lakewright.sample;

import lakewright.types.DataType;
import lakewright.types.DataType.Decimal;
import lakewright.types.DataType.Fixed;
import lakewright.types.DataType.Primitive;
import lakewright.types.DataType.Storage;
import lakewright.types.DataType.Time;
import lakewright.types.DataType.Timestamp;
import lakewright.types.DataType.Unit;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/**
 * The type of a leaf of a Parquet schema. As the format asks, an annotation that is unknown or does
 * not suit the physical type is ignored.
 */
final class LeafTypes {
  private LeafTypes() {}

  static DataType of(SchemaElement leaf) throws BadFile {
    Type physical = leaf.getType();
    if (physical == null || (physical == Type.FIXED_LEN_BYTE_ARRAY && leaf.getType_length() <= 0)) {
      throw BadFile.damaged("\"" + leaf.getName() + "\" has no type");
    }
    LogicalType logical = leaf.getLogicalType();
    ConvertedType converted = leaf.getConverted_type();
    DataType plain = plain(leaf);
    DataType annotated = plain;
    if (logical != null && logical.isSet()) {
      annotated = logical(leaf, logical, plain);
    } else if (converted != null) {
      annotated = converted(leaf, converted, plain);
    }
    return suits(annotated, leaf) ? annotated : plain;
  }

  private static DataType plain(SchemaElement leaf) {
    return switch (leaf.getType()) {
      case BOOLEAN -> Primitive.BOOLEAN;
      case INT32 -> Primitive.INT32;
      case INT64 -> Primitive.INT64;
      case INT96 -> Primitive.INT96;
      case FLOAT -> Primitive.FLOAT;
      case DOUBLE -> Primitive.DOUBLE;
      case BYTE_ARRAY -> Primitive.BINARY;
      case FIXED_LEN_BYTE_ARRAY -> new Fixed(leaf.getType_length());
    };
  }

  private static DataType logical(SchemaElement leaf, LogicalType logical, DataType plain)
      throws BadFile {
    return switch (logical.getSetField()) {
      case STRING -> Primitive.STRING;
      case ENUM -> Primitive.ENUM;
      case JSON -> Primitive.JSON;
      case BSON -> Primitive.BSON;
      case UUID -> Primitive.UUID;
      case FLOAT16 -> Primitive.FLOAT16;
      case GEOMETRY -> Primitive.GEOMETRY;
      case GEOGRAPHY -> Primitive.GEOGRAPHY;
      case DATE -> Primitive.DATE;
      case UNKNOWN -> Primitive.NULL;
      case DECIMAL ->
          decimal(leaf, logical.getDECIMAL().getPrecision(), logical.getDECIMAL().getScale());
      case INTEGER ->
          integer(logical.getINTEGER().getBitWidth(), logical.getINTEGER().isIsSigned());
      case TIME -> new Time(unit(logical.getTIME().getUnit()));
      case TIMESTAMP ->
          new Timestamp(
              unit(logical.getTIMESTAMP().getUnit()), logical.getTIMESTAMP().isIsAdjustedToUTC());
      default -> plain;
    };
  }

  private static DataType converted(SchemaElement leaf, ConvertedType converted, DataType plain)
      throws BadFile {
    return switch (converted) {
      case UTF8 -> Primitive.STRING;
      case ENUM -> Primitive.ENUM;
      case JSON -> Primitive.JSON;
      case BSON -> Primitive.BSON;
      case DATE -> Primitive.DATE;
      case INTERVAL -> Primitive.INTERVAL;
      case DECIMAL -> decimal(leaf, leaf.getPrecision(), leaf.getScale());
      case TIME_MILLIS -> new Time(Unit.MILLIS);
      case TIME_MICROS -> new Time(Unit.MICROS);
      case TIMESTAMP_MILLIS -> new Timestamp(Unit.MILLIS, true);
      case TIMESTAMP_MICROS -> new Timestamp(Unit.MICROS, true);
      case INT_8 -> Primitive.INT8;
      case INT_16 -> Primitive.INT16;
      case UINT_8 -> Primitive.UINT8;
      case UINT_16 -> Primitive.UINT16;
      case UINT_32 -> Primitive.UINT32;
      case UINT_64 -> Primitive.UINT64;
      default -> plain;
    };
  }

  private static DataType integer(int bits, boolean signed) {
    return switch (bits) {
      case 8 -> signed ? Primitive.INT8 : Primitive.UINT8;
      case 16 -> signed ? Primitive.INT16 : Primitive.UINT16;
      case 32 -> signed ? Primitive.INT32 : Primitive.UINT32;
      default -> signed ? Primitive.INT64 : Primitive.UINT64;
    };
  }

  private static Unit unit(TimeUnit unit) throws BadFile {
    if (!unit.isSet()) {
      throw BadFile.damaged("a time in it has an unknown unit");
    }
    return unit.isSetMILLIS() ? Unit.MILLIS : unit.isSetMICROS() ? Unit.MICROS : Unit.NANOS;
  }

  private static Decimal decimal(SchemaElement leaf, int precision, int scale) throws BadFile {
    if (precision < 1 || scale < 0 || scale > precision) {
      throw BadFile.damaged("\"" + leaf.getName() + "\" is a decimal that cannot exist");
    }
    double bitsWithSign = precision * Math.log(10) / Math.log(2) + 1;
    Storage storage =
        switch (leaf.getType()) {
          case INT32 -> Storage.INT32;
          case BYTE_ARRAY -> Storage.VARIABLE;
          default ->
              leaf.getType() == Type.FIXED_LEN_BYTE_ARRAY
                      && leaf.getType_length() > Math.ceil(bitsWithSign / Byte.SIZE)
                  ? Storage.PADDED
                  : Storage.USUAL;
        };
    return new Decimal(precision, scale, storage);
  }

  private static boolean suits(DataType type, SchemaElement leaf) {
    Type physical = leaf.getType();
    int width = physical == Type.FIXED_LEN_BYTE_ARRAY ? leaf.getType_length() : 0;
    if (type.isText() || type.isBinary()) {
      return physical == Type.BYTE_ARRAY;
    }
    if (type instanceof Decimal) {
      return width > 0
          || physical == Type.INT32
          || physical == Type.INT64
          || physical == Type.BYTE_ARRAY;
    }
    if (type instanceof Time time) {
      return physical == (time.unit() == Unit.MILLIS ? Type.INT32 : Type.INT64);
    }
    if (!(type instanceof Primitive primitive)) {
      return physical == Type.INT64;
    }
    return switch (primitive) {
      case INT8, INT16, INT32, UINT8, UINT16, UINT32, DATE -> physical == Type.INT32;
      case INT64, UINT64 -> physical == Type.INT64;
      case FLOAT16 -> width == 2;
      case INTERVAL -> width == 12;
      case UUID -> width == 16;
      default -> true;
    };
  }
}
