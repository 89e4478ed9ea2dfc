package lakewright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import lakewright.testing.ParquetFiles;
import lakewright.testing.Project;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RefreshTest extends AddFixture {
  private static final String COLUMNS =
      ID + "optional binary email (STRING); optional int32 total;";

  @BeforeEach
  void addAndGenerate() {
    file("orders/dt=2026-01-01/a.parquet", COLUMNS);
    file("stock/a.parquet", ID);
    add();
    project
        .spec("datasets/orders.yaml", draft("orders") + "    redshift: {load: replace}\n")
        .generated();
  }

  private Project.Result refresh(String name, String folder) {
    return project.run("add", "--refresh", name, data + "/" + folder);
  }

  @Test
  void theSameFilesChangeNothing() {
    assertThat(refresh("orders", "orders").out())
        .isEqualTo("The record of orders is up to date.\n");
    assertThat(project.generate("--check").status()).isZero();
  }

  @Test
  void generateStillJudgesANewColumn() {
    file("orders/dt=2026-01-02/a.parquet", COLUMNS + "optional double tax;");

    assertThat(refresh("orders", "orders").out()).contains("  + tax double\n");

    assertThat(project.generate("--check").status()).isEqualTo(1);
    assertThat(project.generate().err()).contains("[unclassified-column]");
    assertThat(project.output().values()).anyMatch(text -> text.contains("ADD COLUMN \"tax\""));
    assertThat(project.generate("--check").status()).isZero();
  }

  @Test
  void aLostColumnNeedsTheSpecsPermissionFirst() {
    file("new/dt=2026-01-02/a.parquet", ID + "optional binary email (STRING);");
    Map<String, String> before = specs();

    assertThat(refresh("orders", "new").err()).contains("[destructive-change]", "[cannot-refresh]");
    assertThat(specs()).isEqualTo(before);

    project.spec("datasets/orders.yaml", draft("orders") + "    drop_columns: [total]\n");
    assertThat(refresh("orders", "new").out()).contains("  - total\n");
    project.generated();
  }

  @Test
  void lostRecordsComeBackOneAtATime() {
    Project.delete(project.root.resolve("specs/records"));

    assertThat(refresh("orders", "orders").status()).isZero();
    assertThat(refresh("stock", "stock").status()).isZero();

    assertThat(project.generate().out()).endsWith(" changed.\n");
  }

  @Test
  void aRenameThatIsNotGeneratedKeepsItsOneRecord() {
    project.spec(
        "datasets/stock.yaml",
        draft("stock").replace("  stock:", "  goods:") + "    renamed_from: stock\n");
    file("stock/b.parquet", ID + "optional int64 more;");

    assertThat(refresh("goods", "stock").out()).contains("records/datasets/stock.json", "+ more");

    project.generated();
    assertThat(specs().get("records/datasets/goods.json")).contains("\"more\"");
  }

  @Test
  void aSampleComesBeforeTheLocation() {
    project.spec("datasets/stock.yaml", draft("stock") + "    sample: ../../stock.parquet\n");
    ParquetFiles.write(
        project.root.resolve("stock.parquet"), ID + "optional int64 sampled;", List.of());

    assertThat(succeed("add", "--refresh", "stock").out()).contains("+ sampled");
    assertThat(refresh("stock", "stock").err()).contains("[sample-overrides]");
  }

  @Test
  void whatHasNoFilesToReadIsRefused() {
    project.spec(
        "more.yaml", "datasets: {copy: {database: d, location: 's3://b-1/c/', like: stock}}");

    assertThat(project.run("add", "--refresh", "copy").err()).contains("[cannot-refresh]");
    assertThat(refresh("stock", "nowhere").status()).isEqualTo(1);
    assertThat(project.run("add", "--refresh", "stock").err())
        .startsWith("Say with --env whose files to read: dev, prod.");
  }
}
