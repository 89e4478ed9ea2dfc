package lakewright.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinksToLeftoversTest {
  private static final String SPEC =
      """
      environments:
        other: {account: "111122223333", region: us-east-1, redshift: {cluster: c}, governance: %s}
      links:
        central: {environments: [other], account: "123456789012", %s}
      readers:
        analysts: {environments: [other], role: "arn:aws:iam::${account}:role/analyst", read: central, sees_pii: %s}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      database: crm, location: "s3://acme-lake/crm/people/" | iam            | database: crm, locations: ["s3://acme-lake/crm/"]
      database: crm, location: "s3://acme-lake/crm/people/" | lake-formation | database: crm
      s3_table: {bucket: acme-tables, namespace: crm}       | lake-formation | s3_table: {bucket: acme-tables, namespace: crm}
      """)
  void retiringADatasetDoesNotOpenItToALink(
      String table, String governance, String link, @TempDir Path root) {
    Shop shop =
        new Shop(
            root,
            "datasets: {people: {environments: prod, %s, columns: {email: {type: string, pii: contact}}}}"
                .formatted(table));
    String retired = "retired: {people: {}}\n" + SPEC;

    assertThat(shop.spec(retired.formatted(governance, link, "[]")).refused())
        .contains("[pii-exposed]", "where \"people\" left PII");
    shop.spec(retired.formatted(governance, link, "contact")).generated();

    shop.project.spec("v.sql", "SELECT email FROM central_ext.people");
    String view = "views: {v: {environments: other, schema: s, sql: v.sql, materialized: false}}";
    assertThat(shop.spec(retired.formatted(governance, link, "contact") + view).refused())
        .contains("[forbidden-table]", "the view \"v\" reads central_ext.people");
  }

  @Test
  void norDoesItOpenItToAViewThatUsesIt(@TempDir Path root) {
    String dataset =
        "%1$s: {database: crm, location: 's3://acme-lake/%1$s/', columns: {email: {type: string, pii: contact}}}";
    String rest = "datasets: {" + dataset.formatted("leads");
    Shop shop = new Shop(root, rest + ", " + dataset.formatted("people") + "}");
    shop.project.spec("v.sql", "SELECT email FROM crm_ext.people");
    String view = "views: {v: {schema: s, sql: v.sql, materialized: false, uses: crm_ext.people}}";

    assertThat(shop.spec(rest + "}\nretired: {people: {}}\n" + view).refused())
        .contains("[forbidden-table]");
  }
}
