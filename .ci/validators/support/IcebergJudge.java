import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.*;
import org.apache.iceberg.transforms.UnknownTransform;

/** Takes a file with three lines of JSON for each table, and prints a verdict on each. */
class IcebergJudge {
  public static void main(String[] arguments) throws Exception {
    var lines = Files.readAllLines(Path.of(arguments[0])).iterator();
    while (lines.hasNext()) {
      System.out.println(judge(lines.next(), lines.next(), lines.next()).replace('\n', ' '));
    }
  }

  static String judge(String schemaJson, String specJson, String orderJson) {
    try {
      Schema schema = SchemaParser.fromJson(schemaJson);
      schema.findField(1);
      PartitionSpec spec = PartitionSpecParser.fromJson(schema, specJson);
      SortOrder order = SortOrderParser.fromJson(schema, orderJson);
      if (spec.fields().stream().anyMatch(field -> field.transform() instanceof UnknownTransform)) {
        return "unknown transform";
      }
      TableMetadata.newTableMetadata(
          schema, spec, order, "s3://table", Map.of("format-version", "2"));
      return "ok";
    } catch (RuntimeException refusal) {
      return refusal.toString();
    }
  }
}
