package lakewright.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/**
 * Writes Parquet files for tests, with the folders above them.
 *
 * <p>A row maps column names to values, and a missing one is null. Values are Boolean, any Number,
 * BigDecimal, String, byte[], LocalDate, Instant, List for a list and Map for a map or struct.
 */
public final class ParquetFiles {
  private ParquetFiles() {}

  /** The schema is "message m { optional int64 id; }", or just the part between the braces. */
  public static Path write(Path file, String schema, List<Map<String, Object>> rows) {
    return write(file, schema(schema), rows, options -> options);
  }

  /** Takes what the text of a schema cannot say: any column name, a codec, encodings. */
  public static Path write(
      Path file,
      MessageType schema,
      List<Map<String, Object>> rows,
      UnaryOperator<ExampleParquetWriter.Builder> options) {
    ExampleParquetWriter.Builder builder =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
            .withType(schema);
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      try (ParquetWriter<Group> writer = options.apply(builder).build()) {
        for (Map<String, Object> row : rows) {
          writer.write(fill(new SimpleGroup(schema), row));
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return file;
  }

  public static MessageType schema(String text) {
    return MessageTypeParser.parseMessageType(
        text.strip().startsWith("message ") ? text : "message m { " + text + " }");
  }

  private static Group fill(Group group, Map<?, ?> values) {
    values.forEach(
        (name, value) -> add(group, group.getType().getFieldIndex((String) name), value));
    return group;
  }

  private static void add(Group group, int index, Object value) {
    if (value == null) {
      return;
    }
    Type type = group.getType().getType(index);
    if (type.isRepetition(Type.Repetition.REPEATED) && value instanceof List<?> items) {
      items.forEach(item -> add(group, index, item));
    } else if (type.isPrimitive()) {
      addPrimitive(group, index, type.asPrimitiveType(), value);
    } else if (value instanceof List<?> items) {
      Group list = group.addGroup(index);
      items.forEach(item -> add(list.addGroup(0), 0, item));
    } else if (LogicalTypeAnnotation.mapType().equals(type.getLogicalTypeAnnotation())) {
      Group map = group.addGroup(index);
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        Group pair = map.addGroup(0);
        add(pair, 0, entry.getKey());
        add(pair, 1, entry.getValue());
      }
    } else {
      fill(group.addGroup(index), (Map<?, ?>) value);
    }
  }

  private static void addPrimitive(Group group, int index, PrimitiveType type, Object given) {
    Object value = physical(type, given);
    switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> group.add(index, (Boolean) value);
      case INT32 -> group.add(index, ((Number) value).intValue());
      case INT64 -> group.add(index, ((Number) value).longValue());
      case FLOAT -> group.add(index, ((Number) value).floatValue());
      case DOUBLE -> group.add(index, ((Number) value).doubleValue());
      default ->
          group.add(
              index,
              value instanceof byte[] bytes
                  ? Binary.fromConstantByteArray(bytes)
                  : Binary.fromString((String) value));
    }
  }

  private static Object physical(PrimitiveType type, Object value) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    if (value instanceof LocalDate date) {
      return date.toEpochDay();
    }
    if (value instanceof Instant instant && meaning instanceof TimestampLogicalTypeAnnotation at) {
      return ChronoUnit.valueOf(at.getUnit().name()).between(Instant.EPOCH, instant);
    }
    if (value instanceof BigDecimal number && meaning instanceof DecimalLogicalTypeAnnotation as) {
      var unscaled = number.setScale(as.getScale()).unscaledValue();
      if (type.getPrimitiveTypeName().javaType != Binary.class) {
        return unscaled;
      }
      byte[] digits = unscaled.toByteArray();
      byte[] padded = new byte[Math.max(digits.length, type.getTypeLength())];
      Arrays.fill(padded, (byte) (unscaled.signum() < 0 ? -1 : 0));
      System.arraycopy(digits, 0, padded, padded.length - digits.length, digits.length);
      return padded;
    }
    return value;
  }
}
