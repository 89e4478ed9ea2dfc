package lakewright.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lakewright.model.Bootstrap;
import lakewright.testing.Project;
import org.junit.jupiter.api.Test;

/** What each setting switches. The cases show the resources themselves. */
class BootstrapTest {
  private static final String DATASETS =
      """
      datasets:
        customers:
          database: crm
          location: s3://lake/customers/
          sample: samples/customers.parquet
          redshift: {schema: crm, load: replace}
        history: {s3_table: {bucket: tables, namespace: archive}, like: customers}
      """;
  private static final String GOVERNED = "governance: lake-formation, ";

  @Test
  void nothingIsAddedUnlessAskedFor() {
    assertThat(generate("bootstrap: false").output().keySet())
        .noneMatch(path -> path.contains("bootstrap") || path.contains("deployer"));
  }

  @Test
  void withEveryPartOffOnlyTheDeployersPoliciesRemain() {
    Project project =
        generate("bootstrap: {buckets: false, workgroup: false, s3_tables_catalog: false}");

    assertThat(project.output().keySet())
        .contains("prod/iam/deployer/terraform.json")
        .noneMatch(path -> path.contains("bootstrap") || path.contains("create-key"));
    assertThat(project.read("prod/steps.json"))
        .contains("\"workgroup\": \"primary\"", "check:s3-tables-catalog");
  }

  @Test
  void rolesReachTheNewKeyByReference() {
    Project project = generate("bootstrap: true");

    assertThat(project.read("prod/terraform/role_copy.tf")).contains("[aws_kms_key.lake.arn]");
    assertThat(terraform(project)).doesNotContain(Bootstrap.KEY_ID, "key/*");
  }

  @Test
  void withoutTheKeyS3Encrypts() {
    assertThat(terraform(generate("bootstrap: {key: false}")))
        .contains("AES256")
        .doesNotContain("kms:", "aws_kms");
  }

  @Test
  void anExistingBucketIsNeitherChangedNorRegistered() {
    String module =
        terraform(
            generate(GOVERNED + "bootstrap: {existing_buckets: [lake], s3_tables_catalog: false}"));

    assertThat(module)
        .contains("aws_s3_bucket_policy")
        .doesNotContain("aws_s3_bucket.lake", "aws_kms_key", "aws_lakeformation_resource");
  }

  @Test
  void anExistingBucketIsRegisteredByFolderOnRequest() {
    Project project = generate(GOVERNED + "bootstrap: {existing_buckets: [lake], register: all}");

    assertThat(project.read("prod/terraform/bootstrap_catalog.tf"))
        .contains("\"arn:aws:s3:::lake/customers\"")
        .doesNotContain("\"arn:aws:s3:::lake\"");
  }

  @Test
  void thePrimaryWorkgroupIsNotCreated() {
    assertThat(terraform(generate("athena: {workgroup: primary}, bootstrap: true")))
        .doesNotContain("aws_athena_workgroup");
  }

  @Test
  void linksWaitForTheCatalog() {
    assertThat(generate("bootstrap: true").output())
        .anySatisfy(
            (path, text) ->
                assertThat(text).contains("target_database", "aws_glue_catalog.s3tablescatalog"));
  }

  @Test
  void anExistingTableBucketSuggestsAnExistingCatalog() {
    String existing = "existing: {table_buckets: [tables]}, ";

    assertThat(terraform(generate(existing + "bootstrap: true")))
        .doesNotContain("aws_glue_catalog.");
    assertThat(terraform(generate(existing + "bootstrap: {s3_tables_catalog: true}")))
        .contains("aws_glue_catalog.");
  }

  @Test
  void theDeployerCannotDeleteData() {
    generate(GOVERNED + "bootstrap: true")
        .output()
        .forEach(
            (path, text) -> {
              if (path.contains("deployer")) {
                assertThat(text)
                    .doesNotContain(
                        "s3:Delete",
                        "s3tables:Delete",
                        "kms:ScheduleKeyDeletion",
                        "PutDataLakeSettings");
              }
            });
  }

  @Test
  void aShareThatOutgrowsTheBucketsPolicyIsRefused() {
    String datasets =
        IntStream.range(0, 12)
            .mapToObj(n -> "  d" + n + ": {location: 's3://lake/" + n + "x".repeat(900) + "/'}\n")
            .collect(Collectors.joining());
    Project project =
        project("bootstrap: true")
            .spec(
                "spec.yaml",
                "defaults: {database: crm, sample: samples/customers.parquet}\ndatasets:\n"
                    + datasets
                    + "readers:\n  partner: {account: '444455556666', read: ['crm.*']}\n");

    assertThat(project.generate().err())
        .contains("[policy-too-large]: the policy of arn:aws:s3:::lake has no room");
  }

  @Test
  void theKeysOwnTagMustFit() {
    String tags =
        IntStream.range(0, 50).mapToObj(n -> "t" + n + ": x").collect(Collectors.joining(", "));

    assertThat(project("tags: {" + tags + "}, bootstrap: true").generate().err())
        .contains("a key takes 50 tags");
  }

  private static Project generate(String settings) {
    return project(settings).generated();
  }

  private static Project project(String settings) {
    String environment =
        "{account: '123456789012', region: us-east-1, redshift: {cluster: warehouse}, "
            + settings
            + "}";
    return Project.kept("bootstrap")
        .spec(
            "lakewright.yaml",
            "version: 1\nname: acme\nenvironments:\n  prod: " + environment + "\n")
        .spec("spec.yaml", DATASETS);
  }

  private static String terraform(Project project) {
    return String.join(
        "\n", Project.texts(project.root.resolve("generated/prod/terraform")).values());
  }
}
