package lakewright.types;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lakewright.types.DataType.Field;

/** One of each kind of type, and random nestings of them. */
final class TypeExamples {
  private static final List<String> NAMES =
      List.of("a", "B", "b", "c_1", "", " ", "x\"y", "\"", "`", "a:b,c<d>", "größe", "\n", "end");

  private TypeExamples() {}

  static List<DataType> leaves() {
    List<DataType> leaves = new ArrayList<>(List.of(DataType.Primitive.values()));
    Stream.of(
            "fixed(4)",
            "decimal(12,2)",
            "decimal(9,2,int32)",
            "decimal(12,2,variable)",
            "decimal(12,2,padded)",
            "decimal(38,38)",
            "decimal(50,4)",
            "timestamp(millis)",
            "timestamp(micros)",
            "timestamp(nanos)",
            "timestamp(millis,utc)",
            "timestamp(micros,utc)",
            "timestamp(nanos,utc)",
            "time(millis)",
            "time(micros)",
            "time(nanos)")
        .map(TypeText::read)
        .forEach(leaves::add);
    return leaves;
  }

  static List<DataType> random(long seed) {
    Random random = new Random(seed);
    List<DataType> leaves = leaves();
    return IntStream.range(0, 3000).mapToObj(i -> random(random, leaves, i % 4)).toList();
  }

  private static DataType random(Random random, List<DataType> leaves, int depth) {
    if (depth == 0) {
      return leaves.get(random.nextInt(leaves.size()));
    }
    List<Field> fields = new ArrayList<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      fields.add(
          new Field(NAMES.get(random.nextInt(NAMES.size())), random(random, leaves, depth - 1)));
    }
    DataType inner = random(random, leaves, depth - 1);
    return switch (random.nextInt(7)) {
      case 0, 1 -> new DataType.ListOf(inner, random.nextInt(5) == 0);
      case 2, 3 -> new DataType.MapOf(random(random, leaves, random.nextInt(depth)), inner);
      case 4, 5 -> new DataType.Struct(fields);
      default ->
          new DataType.Conflict(
              List.of(new Field("a/b.parquet", inner), new Field("c", leaves.get(0))));
    };
  }
}
