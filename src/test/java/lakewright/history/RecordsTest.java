package lakewright.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import lakewright.testing.Project;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordsTest {
  private static final String RECORD = "datasets/orders.json";
  private static final String REFUNDS =
      "  refunds: {database: sales, location: s3://acme-lake/refunds/, sample: samples/customers.parquet, redshift: {load: replace}}\n";

  private Shop shop;

  @BeforeEach
  void start(@TempDir Path root) {
    shop = new Shop(root);
  }

  @Test
  void aRecordStandsInForTheSample() {
    Map<String, String> output =
        shop.files(
                Map.of("note", "x".repeat(300)),
                "int64 id",
                "int32 quantity",
                "binary note (STRING)")
            .generated()
            .project
            .output();
    Map<String, String> records = shop.records();
    Project.delete(shop.project.root.resolve("specs/orders.parquet"));
    Project.delete(shop.project.root.resolve("generated"));

    assertThat(shop.project.generate().err()).contains("[sample-missing]");
    shop.spec(Shop.ORDERS.replace("    sample: orders.parquet\n", "")).generated();

    assertThat(shop.project.output()).isEqualTo(output);
    assertThat(shop.records()).isEqualTo(records);
  }

  @Test
  void aLengthNeverShrinksAndNoValueIsKept() {
    shop.files(
            Map.of("note", "secret".repeat(50)),
            "int64 id",
            "int32 quantity",
            "binary note (STRING)")
        .generated();
    shop.files("int64 id", "int32 quantity", "binary note (STRING)").generated();

    assertThat(shop.output("redshift/tables/")).contains("\"note\" VARCHAR(1024)");
    assertThat(shop.records().get(RECORD)).doesNotContain("secret", "300");
  }

  @Test
  void olderFilesDecideTheRoute() {
    assertThat(
            shop.files("int64 id", "int32 quantity", "binary note (STRING)", "int32 store")
                .generated()
                .output("loads/"))
        .contains("FORMAT AS PARQUET FILLRECORD");
    assertThat(
            shop.files("int64 id", "int32 store", "int32 quantity", "binary note (STRING)")
                .generated()
                .output("loads/"))
        .contains("By name")
        .doesNotContain("COPY \"");
  }

  @Test
  void checkFailsWhenARecordIsBehind() {
    Project.delete(shop.project.root.resolve("specs/records/" + RECORD));

    Project.Result check = shop.project.generate("--check");

    assertThat(check.status()).isEqualTo(1);
    assertThat(check.out()).contains("missing: specs/records/" + RECORD);
    assertThat(shop.records()).doesNotContainKey(RECORD);
  }

  @Test
  void recordsCoverEveryEnvironmentWhateverIsAsked() {
    shop.project.spec(
        "dev.yaml", "environments:\n  dev: {account: '111122223333', region: us-east-1}");

    assertThat(shop.project.generate("--env", "prod").status()).isZero();

    assertThat(shop.records().get(RECORD)).contains("\"dev\"");
    assertThat(shop.output("dev/")).isEmpty();
  }

  @Test
  void branchesThatChangeDifferentDatasetsChangeDifferentRecords() {
    String reader = "readers:\n  analysts: {redshift_role: analysts, read: 'sales.*'}\n";
    Map<String, String> base = shop.spec(Shop.ORDERS + reader).generated().records();
    String longer = Shop.ORDERS + "    columns: {note: {length: 999}}\n";
    Map<String, String> one = new TreeMap<>(shop.spec(longer + reader).generated().records());
    shop.restore(base);
    Map<String, String> other =
        new TreeMap<>(shop.spec(Shop.ORDERS + REFUNDS + reader).generated().records());
    one.entrySet().removeAll(base.entrySet());
    other.entrySet().removeAll(base.entrySet());

    assertThat(one).containsOnlyKeys(RECORD);
    assertThat(other).containsOnlyKeys("datasets/refunds.json");
    base.putAll(one);
    base.putAll(other);
    shop.spec(longer + REFUNDS + reader).restore(base);
    assertThat(shop.generated().records()).isEqualTo(base);
  }

  @Test
  void aConflictIsSettledByTakingTheBaseRecords() {
    Map<String, String> start = shop.records();
    Map<String, String> base =
        shop.ordersWith("columns: {note: {length: 999}}").generated().records();
    String applied = shop.output("/migrations/");
    shop.restore(start);
    String ours = shop.ordersWith("comment: Orders").generated().records().get(RECORD);
    shop.ordersWith("columns: {note: {length: 999}}", "comment: Orders");
    shop.project.spec(
        "records/" + RECORD,
        "<<<<<<< HEAD\n" + ours + "=======\n" + base.get(RECORD) + ">>>>>>> main\n");

    assertThat(shop.refused()).contains("specs/records/" + RECORD + ":1:1: error[record-conflict]");
    shop.restore(base);

    assertThat(shop.generated().output("/0002")).isEqualTo(applied);
    assertThat(shop.output("/0003")).contains("COMMENT ON TABLE");
  }

  @Test
  void aRevertIsOneMoreMigration() {
    shop.ordersWith("columns: {quantity: {type: bigint}}").generated();

    assertThat(shop.ordersWith().refused()).contains("from int64 to int32");

    assertThat(shop.ordersWith("narrow_columns: quantity").generated().output("/0003"))
        .contains("CAST(\"quantity\" AS INTEGER)");
    shop.ordersWith().generated();
  }

  @Test
  void aNewerOrDamagedRecordIsLeftAlone() {
    String record = shop.records().get(RECORD);
    shop.project.spec("records/" + RECORD, record.replace("\"format\": 1", "\"format\": 2"));
    assertThat(shop.refused()).contains("[newer-record]");
    shop.project.spec("records/" + RECORD, record.substring(0, record.length() / 2));
    assertThat(shop.refused()).contains("[unreadable-record]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "objects": [ | "objects": 7, "x": [ | objects should be a list
      "state": {   | "x": {               | state should be an object
      "id": "int64" | "id": "int65"       | id cannot be int65
      "layout":    | "x":                 | layout cannot be left out
      "schema":    | "schema": [], "x":   | schema should be text
      "format": 1, | "format": 1} {       | not whole JSON
      """)
  void aDamagedMemberIsNamed(String whole, String damaged, String message) {
    shop.project.spec("records/" + RECORD, shop.records().get(RECORD).replace(whole, damaged));

    assertThat(shop.refused()).contains("[unreadable-record]", message);
  }

  @Test
  void anAlteredRecordGivesADiagnosticOrWorks() {
    String record =
        shop.ordersWith("columns: {quantity: {type: bigint, encode: az64}}")
            .generated()
            .records()
            .get(RECORD);
    Random random = new Random(7);
    for (int i = 0; i < 300; i++) {
      int at = random.nextInt(record.length());
      shop.project.spec(
          "records/" + RECORD,
          record.substring(0, at) + "x\"[1".charAt(random.nextInt(4)) + record.substring(at + 1));

      Project.Result result = shop.project.run("validate");

      assertThat(result.err())
          .as("altered at %d", at)
          .doesNotContain("Exception", "internal-error");
    }
  }

  /**
   * Every file is replaced whole, in order, so a kill leaves some first part of the changes made.
   */
  @Test
  void aRunKilledAfterAnyFileIsRecoveredByTheNext() throws IOException {
    Map<String, String> records = shop.records();
    Map<String, String> output = shop.project.output();
    shop.spec(
            Shop.ORDERS.replace("  orders:", "  purchases:")
                + "    renamed_from: orders\n    columns: {note: {length: 999}}\n"
                + REFUNDS)
        .generated();
    Map<String, String> finalRecords = shop.records();
    Map<String, String> finalOutput = shop.project.output();
    Map<String, String> partial = new TreeMap<>(records);
    for (Map.Entry<String, String> written : finalRecords.entrySet()) {
      partial.put(written.getKey(), written.getValue());
      shop.restore(partial);
      shop.project.spec("records/datasets/.lakewright-partial", "{\"format\": 1, \"col");
      Project.delete(shop.project.root.resolve("generated"));
      output.forEach((path, text) -> shop.project.spec("../generated/" + path, text));

      shop.generated();

      assertThat(shop.records()).containsAllEntriesOf(finalRecords).doesNotContainKey(RECORD);
      assertThat(shop.project.output()).isEqualTo(finalOutput);
    }
  }

  @Test
  void aDatabaseKeepsItsRole() {
    shop.project.spec(
        "records/databases/sales.json",
        shop.records()
            .get("databases/sales.json")
            .replace("\"number\": \"1\"", "\"number\": \"3\""));

    shop.spec(Shop.ORDERS + REFUNDS.replace("sales", "archive")).generated();

    assertThat(shop.output("schemas/sales_ext.sql")).contains("role/acme-prod-spectrum-3'");
    assertThat(shop.output("schemas/archive_ext.sql")).contains("role/acme-prod-spectrum'");
  }
}
