package lakewright.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import lakewright.testing.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files keep their PII when another environment reaches them. */
class SharedBucketsTest {
  private static final String DEV =
      "environments: {dev: {account: '123456789012', region: us-east-1}}\n";
  private static final String PEOPLE =
      """
      datasets:
        people:
          environments: prod
          database: crm
          location: s3://acme-lake/crm/people/
          columns: {id: {type: int}, mail: {type: string, pii: contact}}
      """;
  private static final String COPY =
      "  copy: {environments: dev, database: trial, location: 's3://acme-lake/crm/people/', %s}\n";
  private static final String UNMARKED = COPY.formatted("columns: {id: {type: int}}");

  @TempDir Path root;

  @Test
  void aDatasetOverThemNeedsTheirClasses() {
    Project project = new Project(root).withSpec(DEV + PEOPLE + UNMARKED);
    assertThat(project.generate().err()).contains("error[pii-exposed]", "in prod", "PII: mail");

    project.withSpec(DEV + PEOPLE + COPY.formatted("like: people")).generated();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "datasets:\n  copy: {environments: dev, database: trial, location: 's3://acme-lake/crm/', columns: {id: {type: int}}}",
        "datasets: {t: {database: d, location: 's3://${env}-lake/t/', columns: {id: {type: int}}}}\n"
            + "writers: {w: {environments: dev, service: glue, write: t, folders: 's3://acme-lake/crm/'}}"
      })
  void retiringTheirDatasetOpensThemToNobody(String entries) {
    Shop shop = new Shop(root, DEV + PEOPLE);

    assertThat(shop.spec(DEV + "retired: {people: {}}\n" + entries).refused())
        .contains("s3://acme-lake/crm/people/", "\"people\"");
  }
}
