package lakewright.access;

import static lakewright.access.Lake.ANALYST;
import static lakewright.access.Lake.CUSTOMERS;
import static lakewright.access.Lake.files;
import static lakewright.access.Lake.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import lakewright.testing.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each way round a PII column that is not an error. The errors are in src/test/bad-specs. */
class SideRoutesTest {
  private static final String ANALYSTS =
      "readers:\n  analysts: {"
          + ANALYST
          + ", redshift_role: analysts, read: [%s], sees_pii: %s}\n";

  @TempDir Path folder;

  private Project governed(String datasets, String read, String seesPii) {
    return Lake.underLakeFormation(folder, datasets + ANALYSTS.formatted(read, seesPii))
        .generated();
  }

  @Test
  void underLakeFormationNoRoleOfAReaderReadsTheFiles() {
    Project project = governed(CUSTOMERS, "customers", "true");
    assertThat(text(project, "iam/analysts")).doesNotContain("acme-lake");
    assertThat(text(project, "iam/copy")).contains("acme-lake/customers/*");
  }

  @Test
  void everyRouteListsTheSameColumns() {
    Project project = governed(CUSTOMERS, "customers", "[]");
    for (String route :
        List.of(
            "lakeformation/grants/analysts/",
            "lakeformation/grants/analysts-redshift/",
            "terraform/grants_analysts.tf",
            "terraform/grants_analysts_redshift.tf",
            "redshift/grants/role-analysts.sql")) {
      assertThat(text(project, route)).as(route).contains("\"country\"").doesNotContain("email");
    }
  }

  @Test
  void underIamOnlyTheNativeTableIsLeft() {
    Project project =
        Lake.underIam(folder, CUSTOMERS + ANALYSTS.formatted("customers", "[]")).generated();
    assertThat(text(project, "iam/analysts")).doesNotContain("customers");
    assertThat(files(project, "redshift/schemas/sales_analysts")).isEmpty();
    assertThat(text(project, "redshift/grants/")).contains("\"country\"").doesNotContain("email");
    assertThat(project.read("prod/README.md")).contains("access to its files for analysts");
  }

  @Test
  void aPiiPartitionKeyLeavesOnlyTheNativeTable() {
    String orders =
        """
        datasets:
          orders:
            database: sales
            location: s3://acme-lake/orders/
            sample: samples/orders
            columns: {dt: {pii: birthday}, status: {pii: health, redshift_name: state}}
            partitions: {dt: {type: date}}
            redshift: {load: snapshot}
        """;
    Project project = governed(orders, "orders", "[]");
    assertThat(text(project, "iam/analysts")).doesNotContain("glue:GetTable");
    assertThat(files(project, "lakeformation/grants/analysts")).isEmpty();
    assertThat(text(project, "redshift/grants/"))
        .contains("\"total\"")
        .doesNotContain("\"dt\"", "\"state\"", "\"status\"");
  }

  @Test
  void aColumnNeedsEachOfItsClasses() {
    Project project =
        governed(
            CUSTOMERS.replace("contact}", "[contact, id]}\n      name: {pii: ID}"),
            "customers",
            "[Id]");
    assertThat(text(project, "lakeformation/grants/analysts/"))
        .contains("\"name\"")
        .doesNotContain("email");
  }

  @Test
  void aNewColumnBesidePiiIsHiddenEvenFromAReaderClearedForEveryClass() {
    Project project = governed(CUSTOMERS, "customers", "[contact]");
    String grown =
        CUSTOMERS.replace(
            "    columns:\n", "    columns:\n      phone: {type: string, in_files: false}\n");
    project.spec("spec.yaml", grown + ANALYSTS.formatted("customers", "[contact]")).generated();
    for (String route : List.of("lakeformation/grants/analysts", "redshift/grants/")) {
      assertThat(text(project, route)).contains("\"email\"").doesNotContain("phone");
    }
  }

  @Test
  void aColumnThatSomeoneElseMayAddIsInNoGrant() {
    String spec =
        """
        defaults: {database: sales}
        datasets:
          imported: {location: "s3://acme-lake/a/", columns: &c {id: {type: int}}, import: true}
          crawled: {location: "s3://acme-lake/b/", columns: *c, partitions: {dt: {type: date}}, register: writer}
          written: {location: "s3://acme-lake/c/", columns: *c}
          streamed: {location: "s3://acme-lake/d/", columns: *c, format: iceberg, database: iced}
          delivered: {location: "s3://acme-lake/e/", columns: *c}
          plain: {location: "s3://acme-lake/f/", columns: *c}
        writers:
          spark: {service: glue, write: written}
          stream: {service: firehose, write: [iced.*, delivered], folders: "s3://acme-lake/failed/"}
        """;
    Project project = governed(spec, "sales.*, iced.*", "[]");
    for (String role : List.of("analysts/", "analysts-redshift/")) {
      assertThat(files(project, "lakeformation/grants/" + role))
          .filteredOn(grant -> grant.contains("ColumnNames"))
          .map(grant -> grant.replaceFirst("(?s).*\"Name\": \"(\\w+).*", "$1"))
          .containsExactlyInAnyOrder("imported", "crawled", "written", "streamed");
    }
  }

  @Test
  void underIamADroppedColumnThatKeepsItsClassStillClosesTheFiles() {
    String readers = ANALYSTS.formatted("customers", "[]");
    String marked = "phone: {pii: contact, type: string, in_files: false";
    String before = CUSTOMERS.replace("email: {pii: contact", marked);
    String after = before.replace(marked, marked + ", skip: true") + "    drop_columns: [phone]\n";
    Project project = Lake.underIam(folder, before + readers).generated();
    project.spec("spec.yaml", after + readers).generated();
    assertThat(text(project, "iam/analysts")).doesNotContain("customers");
  }

  @Test
  void aRenamedColumnStaysHiddenUnderBothNames() {
    Project project =
        governed(
            CUSTOMERS.replace("email: {pii", "address: {renamed_from: email, pii"),
            "customers",
            "[]");
    for (String route : List.of("lakeformation/grants/analysts", "redshift/grants/")) {
      assertThat(text(project, route)).contains("\"country\"").doesNotContain("email", "address");
    }
  }

  @Test
  void aTableThatBorrowsOrReceivesTheColumnHidesItToo() {
    String targets =
        """
          alike:
            s3_table: {bucket: acme-tables, namespace: history}
            like: customers
          filled:
            s3_table: {bucket: acme-tables, namespace: history}
            sample: samples/customers.parquet
        backfills:
          fill: {from: customers, into: filled, key: [customer_id]}
        """;
    Project project = governed(CUSTOMERS + targets, "history.*", "[]");
    assertThat(files(project, "lakeformation/grants/analysts/"))
        .filteredOn(grant -> grant.contains("SELECT"))
        .hasSize(2)
        .allSatisfy(grant -> assertThat(grant).contains("ColumnNames").doesNotContain("email"));
  }

  @Test
  void aReaderUsesOnlyItsOwnExternalSchemaAndNoRoleOfTheWarehouse() {
    Project project = governed(CUSTOMERS, "customers", "[]");
    assertThat(text(project, "redshift/grants/"))
        .contains("\"sales_analysts\"")
        .doesNotContain("sales_ext", "ASSUMEROLE");
    assertThat(project.read("prod/redshift/schemas/sales_analysts.sql"))
        .contains("role/acme-prod-analysts-redshift'");
  }

  @Test
  void theWarehousesOwnRoleDoesNotServeAReadersSchema() {
    Project project =
        Lake.underIam(folder, CUSTOMERS + ANALYSTS.formatted("customers", "true"))
            .spec(
                "lakewright.yaml",
                Project.PROJECT_FILE.replace(
                    "dev}", "dev, role: \"arn:aws:iam::123456789012:role/etl\"}"))
            .generated();
    assertThat(project.read("prod/redshift/schemas/sales_analysts.sql")).doesNotContain("role/etl");
    assertThat(project.read("prod/redshift/checks/assume-role.sql")).contains("role/etl");
  }

  @Test
  void eachPrerequisiteOfAReaderHasACheck() {
    String steps = governed(CUSTOMERS, "customers", "[]").read("prod/steps.json");
    assertThat(steps)
        .contains(
            "check:assume-role",
            "check:database-privileges",
            "check:private-schemas",
            "check:pii-tables",
            "check:governed-tables",
            "check:registered",
            "check:workgroup-primary");
  }

  @Test
  void whatBootstrapRegistersIsNoPrerequisite() {
    Project project =
        Lake.underIam(folder, CUSTOMERS + ANALYSTS.formatted("customers", "[]"))
            .spec(
                "lakewright.yaml",
                Project.PROJECT_FILE + "    governance: lake-formation\n    bootstrap: true\n")
            .generated();
    assertThat(project.read("prod/steps.json"))
        .contains("check:governed-tables")
        .doesNotContain("check:registered");
  }

  @Test
  void aLateBindingViewIsGrantedWholeAndItsSchemaStaysPrivate() {
    String view = "views:\n  lands: {schema: reports, sql: lands.sql, materialized: false}\n";
    Project project =
        Lake.underIam(folder, CUSTOMERS + view + ANALYSTS.formatted("lands", "[]"))
            .spec("lands.sql", "SELECT country FROM sales_ext.customers")
            .generated();
    assertThat(text(project, "redshift/grants/"))
        .contains("GRANT SELECT ON \"reports\".\"lands\"")
        .doesNotContain("sales");
  }

  @Test
  void theKeysOfDeletedRowsAreNeverGranted() {
    String orders =
        """
        datasets:
          orders:
            database: sales
            location: s3://acme-lake/orders/
            sample: samples/orders
            partitions: {dt: {type: date}}
            redshift: {load: upsert, key: [order_id], latest_by: updated_at, window: 7d, delete_when: op = 'D'}
        """;
    Project project = governed(orders, "sales.*", "true");
    assertThat(files(project, "redshift/tables/")).hasSize(3);
    assertThat(
            text(project, "redshift/grants/")
                .lines()
                .filter(line -> line.startsWith("GRANT SELECT")))
        .containsExactly("GRANT SELECT ON \"sales\".\"orders\" TO ROLE \"analysts\";");
  }

  @Test
  void aShareListsItsColumnsEvenWhenItSeesThemAll() {
    String share =
        "readers:\n  partner: {account: \"222233334444\", read: [customers], sees_pii: true}\n";
    Project project = Lake.underLakeFormation(folder, CUSTOMERS + share).generated();
    for (String side : List.of("lakeformation/grants/partner/", "shares/partner/grants/")) {
      assertThat(text(project, side)).contains("ColumnNames", "\"email\"");
    }
    assertThat(files(project, "iam/partner/for-owners")).isEmpty();
  }
}
