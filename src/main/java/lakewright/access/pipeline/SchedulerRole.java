package lakewright.access.pipeline;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import lakewright.access.iam.Rights;
import lakewright.access.iam.RoleBuilder;
import lakewright.environment.Scope;
import lakewright.model.Backfill;
import lakewright.model.Catalog;
import lakewright.model.Environment;
import lakewright.model.ExternalPipeline;
import lakewright.model.Grantee;
import lakewright.model.Jobs;
import lakewright.model.RedshiftGrant;
import lakewright.model.Role;
import lakewright.model.S3Url;
import lakewright.naming.Names;

/** What lakewright run calls, for the entries of all the external pipelines that name one role. */
final class SchedulerRole {
  private static final String LEDGER_SCHEMA = "lakewright";

  private final Scope scope;
  private final Environment environment;
  private final Catalog catalog;
  private final Jobs jobs;
  private final List<ExternalPipeline> pipelines;
  private final ExternalPipeline first;

  private SchedulerRole(Scope scope, Catalog catalog, Jobs jobs, List<ExternalPipeline> pipelines) {
    this.scope = scope;
    this.environment = scope.environment();
    this.catalog = catalog;
    this.jobs = jobs;
    this.pipelines = pipelines;
    this.first = pipelines.get(0);
  }

  static List<SchedulerRole> all(Scope scope, Catalog catalog, Jobs jobs) {
    return jobs.externalPipelines().stream()
        .collect(Collectors.groupingBy(ExternalPipeline::role, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(pipelines -> new SchedulerRole(scope, catalog, jobs, pipelines))
        .toList();
  }

  List<String> entries() {
    return pipelines.stream().flatMap(pipeline -> pipeline.entries().stream()).distinct().toList();
  }

  Grantee user() {
    return Grantee.ofIamRole(Role.nameIn(first.role()));
  }

  /** Every run first asks the ledger whether a change is due, even one that only uses Athena. */
  List<RedshiftGrant> ledgerGrants() {
    return environment.warehouse().isEmpty()
        ? List.of()
        : List.of(
            RedshiftGrant.on(user(), RedshiftGrant.Kind.SCHEMA, LEDGER_SCHEMA, "USAGE"),
            RedshiftGrant.onRelation(
                user(), LEDGER_SCHEMA, "ledger", List.of("SELECT"), List.of()));
  }

  /** Named after the role, so that its policies stay when pipelines come and go. */
  Role build(List<String> formerPrefixes) {
    checkAttach();
    RoleBuilder builder =
        RoleBuilder.existing(
            scope,
            catalog,
            first.origin(),
            "run-" + Names.fold(Role.nameIn(first.role())).replaceAll("[^a-z0-9]+", "-"),
            "Calls lakewright run for "
                + pipelines.stream().map(ExternalPipeline::name).collect(Collectors.joining(", "))
                + ".",
            first.role(),
            first.attach(),
            false);
    Rights rights = builder.entitlements().rights();
    JobRights needs = new JobRights(environment, catalog, jobs, entries());
    needs.entitleToLake(builder.entitlements(), "ssm:GetParameter");
    if (needs.usesAthena()) {
      rights.runAthena(results());
    }
    environment
        .warehouse()
        .ifPresent(warehouse -> rights.useDataApi(warehouse, needs.usesRedshift(), true));
    readLedger(rights, environment.prefix());
    rights.allow(
        "HoldLocks",
        List.of("ssm:DeleteParameter", "ssm:GetParameter", "ssm:PutParameter"),
        locks(environment.prefix()));
    for (String prefix : formerPrefixes) {
      readLedger(rights, prefix);
      rights.allow(
          "FreeFormerLocks", List.of("ssm:DeleteParameter", "ssm:GetParameter"), locks(prefix));
    }
    return builder.build("Split the entries between pipelines with different roles.");
  }

  private void checkAttach() {
    pipelines.stream()
        .filter(other -> other.attach() != first.attach())
        .forEach(
            other ->
                scope
                    .problems()
                    .error(
                        "conflicting-keys",
                        other.origin().at(),
                        "the pipeline \""
                            + first.name()
                            + "\" has the same role, and differs in attach",
                        "Give both the same attach, because the role has one set of policies."));
  }

  private Optional<S3Url> results() {
    if (environment.athena().results().isEmpty()) {
      scope
          .problems()
          .error(
              "missing-key",
              first.origin().at(),
              "\""
                  + first.name()
                  + "\" runs Athena, and no policy can name the folder for its results in "
                  + environment.name(),
              "Add athena: {results: \"s3://BUCKET/\"} to the environment.");
    }
    return environment.athena().results().map(folder -> folder.below(ExternalPipeline.RESULTS));
  }

  private void readLedger(Rights rights, String prefix) {
    rights.allow(
        "ReadLedger",
        List.of("ssm:GetParametersByPath"),
        List.of(parameter(prefix, "catalog"), parameter(prefix, "catalog/*")));
  }

  private List<String> locks(String prefix) {
    return entries().stream()
        .map(entry -> jobs.backfills().find(entry).map(Backfill::lock).orElse("jobs/" + entry))
        .map(lock -> parameter(prefix, "locks/" + lock))
        .toList();
  }

  private String parameter(String prefix, String name) {
    return environment.arn("ssm", "parameter/lakewright/" + prefix + "/" + name);
  }
}
