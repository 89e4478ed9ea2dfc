package lakewright.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import lakewright.testing.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A link to another environment's database carries the PII classes of its tables. */
class LinksBetweenEnvironmentsTest {
  private static final String GOVERNED = "lake-formation";
  private static final String LAKE = "111122223333";
  private static final String WAREHOUSE = "444455556666";
  private static final String SPEC =
      """
      version: 1
      name: acme
      environments:
        lake: {account: "111122223333", region: us-east-1, governance: %s}
        dwh:
          account: "%s"
          region: us-east-1
          governance: %s
          redshift: {cluster: warehouse}
          athena: {results: "s3://acme-results/"}
      datasets:
        customers:
          environments: [lake]
          database: sales
          location: s3://acme-lake/customers/
          sample: samples/customers.parquet
          columns: {email: {pii: contact}}
        scans:
          environments: [lake]
          database: sales
          location: s3://acme-lake/scans/
          columns: {parcel: {type: bigint}}
        archive:
          environments: [lake]
          s3_table: {bucket: acme-tables, namespace: history}
          like: customers
      links:
        central: {environments: [dwh], account: "111122223333", %s}
      readers:
        analysts:
          environments: [dwh]
          role: arn:aws:iam::${account}:role/analyst
          redshift_role: analysts
          read: [central]
          sees_pii: %s
      """;
  private static final String SHARE =
      "  partner: {environments: [lake], account: \"444455556666\", read: [%s], sees_pii: %s}\n";

  @TempDir Path folder;

  private Project project(String spec) {
    return new Project(folder).spec("lakewright.yaml", spec);
  }

  private static String governed(String account, String link, String seesPii) {
    return SPEC.formatted(GOVERNED, account, GOVERNED, link, seesPii);
  }

  /** What the reader's two IAM roles are granted in Lake Formation. */
  private static String grants(Project project) {
    return project.generated().output().entrySet().stream()
        .filter(file -> file.getKey().startsWith("dwh/lakeformation/grants/analysts"))
        .map(Map.Entry::getValue)
        .collect(Collectors.joining());
  }

  @Test
  void anUnclearedReaderGetsAClearedShareWithoutItsPii() {
    Project project =
        project(governed(WAREHOUSE, "database: sales", "[]") + SHARE.formatted("sales.*", "true"));
    assertThat(grants(project))
        .contains("\"country\"", "\"parcel\"")
        .doesNotContain("email", "TableWildcard");
    assertThat(project.read("dwh/access.csv").lines())
        .filteredOn(row -> row.contains(".customers,"))
        .hasSize(2)
        .allMatch(row -> row.contains(",email,"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"database: sales", "s3_table: {bucket: acme-tables, namespace: history}"})
  void soItIsInOneAccountWithoutAShare(String link) {
    assertThat(grants(project(governed(LAKE, link, "[]"))))
        .contains("\"country\"")
        .doesNotContain("email", "TableWildcard");
  }

  @Test
  void piiThatIsDeployedThereFirstIsInNoGrantHere() {
    String spec = governed(LAKE, "database: sales", "[]").replace("pii: contact", "pii: false");
    assertThat(grants(project(spec))).contains("\"email\"").doesNotContain("TableWildcard");
  }

  @Test
  void nothingIsGrantedThatTheShareLeavesOut() {
    String spec =
        governed(WAREHOUSE, "database: sales", "[contact]") + SHARE.formatted("customers", "[]");
    assertThat(grants(project(spec))).contains("\"country\"").doesNotContain("email", "scans");
  }

  @Test
  void aClassOpensItsColumns() {
    assertThat(grants(project(governed(WAREHOUSE, "database: sales", "[contact]"))))
        .contains("\"email\"");
  }

  @Test
  void aReaderOfEveryClassReadsTheLinkWhole() {
    Project project = project(governed(WAREHOUSE, "database: sales", "true"));
    assertThat(grants(project)).contains("TableWildcard");
    assertThat(project.read("dwh/access.csv")).contains(",contact,");
  }

  @Test
  void aDatabaseOfTheSameNameInAnotherRegionIsNotOurs() {
    assertThat(grants(project(governed(WAREHOUSE, "database: sales, region: eu-west-1", "[]"))))
        .contains("TableWildcard");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "database: sales, locations: [\"s3://acme-lake/\"]",
        "database: copies, locations: [\"s3://acme-lake/customers/2026/\"]",
        "s3_table: {bucket: acme-tables, namespace: history}"
      })
  void whereIamDecidesTheLinkIsRefused(String link) {
    Project.Result result = project(SPEC.formatted("iam", WAREHOUSE, "iam", link, "[]")).generate();
    assertThat(result.status()).isOne();
    assertThat(result.err()).contains("error[pii-exposed]: analysts has no safe route to central");
  }

  @Test
  void whereIamDecidesOnlyTheLinksFoldersCount() {
    String link = "database: sales, locations: [\"s3://acme-lake/scans/\"]";
    Project project = project(SPEC.formatted("iam", WAREHOUSE, "iam", link, "[]")).generated();
    assertThat(project.read("dwh/iam/analysts/policy.json"))
        .contains("acme-lake/scans/*")
        .doesNotContain("acme-lake/customers");
  }

  @Test
  void aGrantCannotHideAColumnOfATableThatIamGoverns() {
    Project.Result result =
        project(SPEC.formatted("iam", LAKE, GOVERNED, "database: sales", "[]")).generate();
    assertThat(result.err()).contains("error[pii-exposed]");
  }

  @ParameterizedTest
  @CsvSource({"country, 0", "email, 1", "*, 1"})
  void aViewOverTheLinkHasTheClassesOfWhatItReads(String columns, int status) {
    String spec =
        governed(WAREHOUSE, "database: sales", "[]").replace("read: [central]", "read: [people]")
            + "views:\n  people: {environments: [dwh], schema: reports, sql: v.sql, materialized: false}\n";
    Project.Result result =
        project(spec).spec("v.sql", "SELECT " + columns + " FROM central_ext.customers").generate();
    assertThat(result.status()).as(result.err()).isEqualTo(status);
    assertThat(result.err().contains("the view reads PII of the class contact"))
        .isEqualTo(status == 1);
  }
}
