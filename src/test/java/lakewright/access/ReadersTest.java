package lakewright.access;

import static lakewright.access.Lake.ANALYST;
import static lakewright.access.Lake.CUSTOMERS;
import static lakewright.access.Lake.files;
import static lakewright.access.Lake.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lakewright.testing.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadersTest {
  @TempDir Path folder;

  @Test
  void theReportsExistWithoutReaders() {
    Project project = Lake.underIam(folder, CUSTOMERS).generated();
    assertThat(project.read("prod/access.md")).contains("declared access", "No reader");
    assertThat(project.read("prod/access.csv")).hasLineCount(1);
  }

  @Test
  void whatAnEnvironmentLacksIsLeftOutWithoutComplaint() {
    String environments =
        """
          dev:
            account: "210987654321"
            region: eu-west-1
            athena: {results: "s3://acme-dev-results/"}
        """;
    String spec =
        CUSTOMERS
            + """
              secrets:
                database: vault
                location: s3://acme-lake/secrets/
                sample: samples/customers.parquet
                environments: [prod]
            readers:
              analysts:
                role: arn:aws:iam::${account}:role/analyst-${env}
                redshift_role: analysts
                read: [customers, secrets, vault.*]
            """;
    Project project =
        Lake.underIam(folder, spec).spec("lakewright.yaml", Project.PROJECT_FILE + environments);
    assertThat(project.generate().err()).isEmpty();
    assertThat(project.read("prod/access.csv"))
        .contains("arn:aws:iam::123456789012:role/analyst-prod", "vault.secrets");
    assertThat(project.read("dev/access.csv")).hasLineCount(1);
    assertThat(project.read("dev/terraform/role_analysts.tf")).contains("\"analyst-dev\"");
    assertThat(project.read("dev/README.md")).contains("its Redshift grants");
  }

  @Test
  void withoutAttachTerraformLeavesTheRoleAloneAndStillGrants() {
    String reader = "readers:\n  analysts: {" + ANALYST + ", attach: false, read: [customers]}\n";
    Project project = Lake.underLakeFormation(folder, CUSTOMERS + reader).generated();
    assertThat(files(project, "terraform/role_analysts")).isEmpty();
    assertThat(text(project, "iam/analysts/")).contains("lakeformation:GetDataAccess");
    assertThat(text(project, "terraform/grants_analysts")).contains("role/analyst");
  }

  @Test
  void aPersonMayBeInTwoTeams() {
    String readers =
        """
        readers:
          a: {redshift_role: team_a, redshift_users: [carol], read: [customers]}
          b: {redshift_role: team_b, redshift_users: [carol], read: [customers], sees_pii: true}
        """;
    assertThat(
            text(
                Lake.underIam(folder, CUSTOMERS + readers).generated(),
                "redshift/grants/user-carol"))
        .contains("GRANT ROLE \"team_a\"", "GRANT ROLE \"team_b\"")
        .doesNotContain("SELECT");
  }

  @Test
  void onlyAReaderOfTheExternalTableNeedsItsPartitionsRegistered() {
    String spec =
        """
        datasets:
          orders:
            database: sales
            location: s3://acme-lake/orders/
            sample: samples/orders
            columns: {email: {pii: contact}}
            partitions: {dt: {type: date}}
            redshift: {load: append}
        readers:
          bi: {redshift_role: bi, read: [orders], sees_pii: %s}
        """;
    Project project = Lake.underIam(folder, spec.formatted("false"));
    assertThat(project.generate().err()).isEmpty();
    assertThat(project.withSpec(spec.formatted("true")).generate().err())
        .contains("[partitions-never-registered]");
  }

  @Test
  void aSessionLinkIsReadAsTheReadersOwnRoleIfItHasOne() {
    String spec =
        """
        links:
          legacy: {s3_table: {bucket: old-tables, namespace: events}, auth: session}
        readers:
          analysts: {%s, redshift_role: analysts, read: [legacy]}
          bi: {redshift_users: [tableau], read: [legacy.*]}
        """;
    Project project = Lake.underIam(folder, spec.formatted(ANALYST)).generated();
    assertThat(project.read("prod/redshift/schemas/legacy_analysts.sql")).contains("'SESSION'");
    assertThat(project.read("prod/redshift/schemas/legacy_bi.sql"))
        .contains("acme-prod-bi-redshift");
  }

  @Test
  void aGrantOnALinksTargetIsMadeInItsRegion() {
    String spec =
        "links:\n  far: {database: far, region: eu-west-1}\nreaders:\n  analysts: {%s, read: [far]}\n";
    String grants =
        text(
            Lake.underLakeFormation(folder, spec.formatted(ANALYST)).generated(),
            "terraform/grants_");
    assertThat(grants.split("\nresource ", -1))
        .filteredOn(block -> block.contains("aws_lakeformation_permissions"))
        .hasSize(3)
        .allMatch(block -> block.contains("eu-west-1") != block.contains("far_link"));
  }

  @Test
  void grantsOnLikeNamedObjectsStayApart() {
    String spec =
        """
        defaults: {sample: samples/customers.parquet}
        datasets:
          one: {database: sales, table: eu, location: "s3://acme-lake/one/"}
          two: {database: sales__eu, location: "s3://acme-lake/two/"}
          three: {s3_table: {bucket: sales, namespace: eu}}
        readers:
          analysts: {%s, read: [one, two, three]}
        """;
    Project project = Lake.underLakeFormation(folder, spec.formatted(ANALYST)).generated();
    assertThat(files(project, "lakeformation/grants/analysts/")).hasSize(6);
    assertThat(
            text(project, "terraform/grants_analysts")
                .lines()
                .filter(line -> line.startsWith("resource")))
        .hasSize(5)
        .doesNotHaveDuplicates();
  }

  @Test
  void aLongListOfColumnsContinuesInAnotherRow() {
    List<String> names =
        IntStream.range(0, 1500).mapToObj(i -> "a_rather_long_column_name_" + i).toList();
    String spec =
        "datasets:\n  wide:\n    database: sales\n    location: s3://acme-lake/wide/\n    columns:\n"
            + names.stream()
                .map(name -> "      " + name + ": {type: int}\n")
                .collect(Collectors.joining())
            + "readers:\n  analysts: {"
            + ANALYST
            + ", read: [wide]}\n";
    List<String> cells =
        Lake.underIam(folder, spec)
            .generated()
            .read("prod/access.csv")
            .lines()
            .skip(1)
            .map(row -> row.split(",", -1)[8])
            .toList();
    assertThat(cells).hasSize(2).allMatch(cell -> cell.length() <= 32_767);
    assertThat(String.join(" ", cells)).isEqualTo(String.join(" ", names));
  }
}
