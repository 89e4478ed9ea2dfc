package lakewright.environment;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import lakewright.diagnostic.Diagnostics;
import lakewright.model.Environment;
import lakewright.model.Origin;
import lakewright.model.Warehouse;
import lakewright.naming.ColumnNames;
import lakewright.spec.EnvironmentSpec;
import lakewright.spec.EnvironmentSpec.Athena;
import lakewright.spec.EnvironmentSpec.Bucket;
import lakewright.spec.EnvironmentSpec.Redshift;
import lakewright.spec.ProjectSpec;
import lakewright.spec.Section;
import lakewright.spec.Specs;
import lakewright.spec.Text;
import lakewright.spec.Variables;

/** Reads an environment's entry. */
public final class EnvironmentResolver {
  private static final Pattern PROJECT = Pattern.compile("[A-Za-z][A-Za-z0-9_-]{0,39}");
  private static final Pattern CLUSTER = Pattern.compile("(?=.{1,63}$)[a-z][a-z0-9]*(-[a-z0-9]+)*");
  private static final Pattern WORKGROUP = Pattern.compile("[a-z0-9-]{3,63}");
  private static final Pattern TAG_KEY =
      Pattern.compile("(?!(?i)aws:)[\\p{L}\\p{Z}\\p{N}_.:/=+@-]{1,128}");
  private static final Pattern TAG_VALUE = Pattern.compile("[\\p{L}\\p{Z}\\p{N}_.:/=+@-]{0,256}");
  private static final int MOST_TAGS = 50;

  private final Section spec;
  private final String account;
  private final String region;
  private final SpecValues values;
  private final Diagnostics problems;

  private EnvironmentResolver(Section spec, String account, String region, Diagnostics problems) {
    this.spec = spec;
    this.account = account;
    this.region = region;
    this.problems = problems;
    String partition = AwsIds.partitionOf(region);
    this.values =
        new SpecValues(
            new Variables(spec, account, region, partition, problems), partition, problems);
  }

  /** Empty when its account or region has a mistake. */
  public static Optional<Scope> resolve(
      Specs specs, Section project, Section spec, Diagnostics problems) {
    Optional<String> account = AwsIds.account(spec.get(EnvironmentSpec.ACCOUNT), problems);
    Optional<String> region = AwsIds.region(spec.get(EnvironmentSpec.REGION), problems);
    if (account.isEmpty() || region.isEmpty()) {
      return Optional.empty();
    }
    EnvironmentResolver resolver =
        new EnvironmentResolver(spec, account.get(), region.get(), problems);
    Environment environment =
        resolver.environment(
            new Origin(spec.name(), specs.origin(spec.at()), spec.at()),
            project.get(ProjectSpec.NAME));
    Scope asWritten = new Scope(environment, spec, specs, resolver.values, problems);
    return Optional.of(
        new Scope(NewStorage.complete(asWritten), spec, specs, resolver.values, problems));
  }

  private Environment environment(Origin origin, Text project) {
    String name =
        values
            .matching(
                project,
                PROJECT,
                "a project",
                "up to 40 letters, digits, _ and -, starting with a letter")
            .orElse("");
    return new Environment(
        origin,
        Environment.prefixOf(name, spec.name()),
        account,
        region,
        AwsIds.partitionOf(region),
        spec.get(EnvironmentSpec.GOVERNANCE),
        spec.find(EnvironmentSpec.REDSHIFT).map(this::warehouse),
        athena(),
        buckets(),
        values.text(spec, EnvironmentSpec.PERMISSIONS_BOUNDARY).flatMap(values::policyArn),
        tags(),
        spec.find(EnvironmentSpec.FED_BY).map(Text::value));
  }

  private Warehouse warehouse(Section redshift) {
    boolean serverless = redshift.has(Redshift.WORKGROUP);
    if (serverless == redshift.has(Redshift.CLUSTER)) {
      problems.error(
          serverless ? "conflicting-keys" : "missing-key",
          redshift.at(),
          "a warehouse has either a cluster or a workgroup",
          "Give cluster for a provisioned one, or workgroup for Serverless.");
    }
    Optional<String> name =
        serverless
            ? values.matching(
                redshift,
                Redshift.WORKGROUP,
                WORKGROUP,
                "a workgroup",
                "3 to 63 lower-case letters, digits and -")
            : values.matching(
                redshift,
                Redshift.CLUSTER,
                CLUSTER,
                "a cluster",
                "its identifier: lower-case letters, digits and single hyphens");
    return new Warehouse(
        serverless,
        name.orElse(""),
        values.text(redshift, Redshift.DATABASE).flatMap(values::redshiftName).orElse("dev"),
        values
            .matching(
                redshift,
                Redshift.WORKGROUP_ID,
                WORKGROUP,
                "a workgroup's id",
                "the id at the end of its ARN")
            .orElse(Warehouse.LOOKED_UP_ID));
  }

  private Environment.Athena athena() {
    Section athena = spec.orEmpty(EnvironmentSpec.ATHENA);
    return new Environment.Athena(
        values.text(athena, Athena.WORKGROUP).flatMap(values::athenaWorkgroup).orElse("primary"),
        values.text(athena, Athena.RESULTS).flatMap(values::folder),
        spec.has(EnvironmentSpec.ATHENA));
  }

  private Map<String, Environment.Bucket> buckets() {
    Map<String, Environment.Bucket> buckets = new TreeMap<>();
    for (Section bucket : spec.get(EnvironmentSpec.BUCKETS).values()) {
      String bucketRegion =
          values.text(bucket, Bucket.REGION).flatMap(values::region).orElse(region);
      List<String> keys = new ArrayList<>();
      for (Text key : values.texts(bucket, Bucket.KMS_KEYS)) {
        values
            .keyArn(key)
            .ifPresent(
                arn -> {
                  keys.add(arn);
                  if (!arn.contains(":kms:" + bucketRegion + ":")) {
                    problems.error(
                        "wrong-region",
                        key.at(),
                        "S3 uses only keys in the bucket's region, " + bucketRegion,
                        "Correct the key, or give the bucket's region.");
                  }
                });
      }
      String owner = values.text(bucket, Bucket.ACCOUNT).flatMap(values::account).orElse(account);
      values
          .expand(bucket.interpolatedName())
          .flatMap(
              text ->
                  values.matching(text, S3Urls.BUCKET, "a bucket", "its bare name, without s3://"))
          .ifPresent(
              name ->
                  buckets.put(
                      name, new Environment.Bucket(name, owner, bucketRegion, List.copyOf(keys))));
    }
    return buckets;
  }

  private Map<String, String> tags() {
    Map<String, String> tags = new TreeMap<>();
    String rule = "letters, digits, spaces and _ . : / = + - @";
    spec.get(EnvironmentSpec.TAGS)
        .forEach(
            (key, value) -> {
              values.matching(
                  new Text(key, value.at()),
                  TAG_KEY,
                  "a tag",
                  rule + ", and do not start with aws:");
              values
                  .expand(value)
                  .flatMap(text -> values.matching(text, TAG_VALUE, "a tag's value", rule))
                  .ifPresent(text -> tags.put(key, text));
            });
    if (tags.size() > MOST_TAGS || !ColumnNames.collisions(List.copyOf(tags.keySet())).isEmpty()) {
      problems.error(
          "invalid-value",
          spec.at(EnvironmentSpec.TAGS),
          "IAM takes at most " + MOST_TAGS + " tags, and ignores the case of their keys",
          "Remove some.");
    }
    return tags;
  }
}
