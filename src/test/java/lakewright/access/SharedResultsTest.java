package lakewright.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import lakewright.testing.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No role of one environment reaches the query results of another. */
class SharedResultsTest {
  private static final String SPEC =
      """
      environments:
        dev: {account: '123456789012', region: us-east-1, athena: {results: '%s'}}
      datasets:
        t: {database: 'd_${env}', location: 's3://${env}-lake/t/', columns: {id: {type: int}}}
        live: {environments: prod, database: live, location: 's3://live/', columns: {id: {type: int}}, redshift: {load: replace}}
      %s
      pipelines: {nightly: {environments: prod, schedule: '0 3 * * *', run: live}}
      """;

  @TempDir Path root;

  private Project project(String devResults, String entries) {
    return new Project(root).withSpec(SPEC.formatted(devResults, entries));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s3://acme-results/",
        "s3://acme-results/dev/",
        "s3://prod-lake/",
        "s3://acme-prod-pipelines-123456789012/"
      })
  void anEnvironmentsResultsHoldNothingOfAnothers(String results) {
    assertThat(project(results, "").generate().err())
        .containsOnlyOnce("error[overlapping-locations]")
        .contains(results, "in dev", "in prod");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "readers: {r: {trust: '123456789012', read: t, athena: {results: 's3://audit/'}}}",
        // It has no table in dev, and still has its folder there.
        "readers: {r: {trust: '123456789012', read: live, athena: {results: 's3://audit/'}}}",
        "readers: {r: {environments: dev, trust: '123456789012', read: t, athena: {results: 's3://acme-results/runs/'}}}",
        "writers: {w: {environments: dev, service: glue, write: t, folders: 's3://acme-results/readers/'}}",
        "links: {l: {environments: dev, account: '444455556666', database: x, locations: 's3://acme-results/'}}",
        "  u: {environments: dev, database: u, location: 's3://acme-results/readers/', columns: {id: {type: int}}}"
      })
  void norDoesAnyOtherFolderHoldItsResults(String entry) {
    assertThat(project("s3://dev-results/", entry).generate().err())
        .containsOnlyOnce("error[overlapping-locations]")
        .contains("in dev", "in prod");
  }

  @Test
  void foldersSideBySideAndOneRoleInBothEnvironmentsAreFine() {
    Project project =
        project(
            "s3://dev-results/",
            """
            readers:
              each: {trust: '123456789012', read: t, athena: {results: 's3://audit/${env}/'}}
              both: {role: 'arn:aws:iam::123456789012:role/r', read: t, athena: {results: 's3://audit/both/'}}
            """);

    assertThat(project.generated().read("dev/iam/each/policy.json"))
        .contains("audit/dev/*")
        .doesNotContain("audit/prod");
  }
}
