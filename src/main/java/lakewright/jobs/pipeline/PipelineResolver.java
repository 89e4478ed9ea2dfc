package lakewright.jobs.pipeline;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import lakewright.catalog.WholeDatabases;
import lakewright.environment.Resolved;
import lakewright.environment.Scope;
import lakewright.model.Backfill;
import lakewright.model.Catalog;
import lakewright.model.Environment;
import lakewright.model.ExternalPipeline;
import lakewright.model.Pipeline;
import lakewright.model.S3Url;
import lakewright.model.Skipped;
import lakewright.model.StepFunctions;
import lakewright.model.Warehouse;
import lakewright.naming.Names;
import lakewright.spec.EntryKind;
import lakewright.spec.PipelineSpec;
import lakewright.spec.Section;
import lakewright.spec.Text;
import lakewright.support.Index;

/** Turns each entry under pipelines into a pipeline. */
public final class PipelineResolver {
  private static final Duration SHORTEST_TIMEOUT = Duration.ofMinutes(15);
  private static final Duration LONGEST_TIMEOUT = Duration.ofDays(7);

  private static final int LONGEST_BUCKET_STEM = 50;
  private static final Pattern TOPIC = Pattern.compile("[\\w-]{1,256}");

  private final Scope scope;
  private final Environment environment;
  private final Catalog catalog;
  private final RunnableJobs jobs;
  private final Schedules schedules;
  private final Map<String, Pipeline> pipelines = new TreeMap<>();
  private final Map<String, ExternalPipeline> external = new TreeMap<>();
  private final WholeDatabases databases;
  private final List<Skipped> skipped = new ArrayList<>();
  private final Map<String, Section> firstToFill = new HashMap<>();
  private final Map<String, Section> firstToRefresh = new HashMap<>();

  private PipelineResolver(Scope scope, Catalog catalog, RunnableJobs jobs, Schedules schedules) {
    this.scope = scope;
    this.environment = scope.environment();
    this.catalog = catalog;
    this.jobs = jobs;
    this.databases = new WholeDatabases(scope, catalog);
    this.schedules = schedules;
  }

  public static Pipelines resolve(
      Scope scope, Catalog catalog, RunnableJobs jobs, Schedules schedules) {
    PipelineResolver resolver = new PipelineResolver(scope, catalog, jobs, schedules);
    scope.entries(EntryKind.PIPELINES).forEach(resolver::add);
    return new Pipelines(
        new Resolved<>(Index.of(resolver.pipelines), List.copyOf(resolver.skipped)),
        Index.of(resolver.external));
  }

  private void add(Section spec) {
    Optional<Schedule> schedule = schedules.schedule(spec.name());
    RunList list = RunList.read(scope, catalog, jobs, databases, spec);
    SortedMap<String, Text> entries = list.runnable();
    skipped.addAll(list.skipped());
    boolean dataPipeline = spec.get(PipelineSpec.ENGINE) == Pipeline.Engine.DATA_PIPELINE;
    Optional<Warehouse> warehouse = scope.environment().warehouse();
    ExternalEngine.checkKeys(spec, scope.problems());
    checkTimeout(spec);
    if (entries.isEmpty() || (dataPipeline && warehouse.isEmpty())) {
      skipped.add(
          new Skipped(
              spec.name(),
              "the pipeline",
              entries.isEmpty()
                  ? "it has nothing to run here"
                  : "Data Pipeline needs a warehouse"));
      return;
    }
    entries.values().forEach(entry -> checkSharing(spec, entry));
    if (ExternalEngine.runs(spec)) {
      ExternalEngine.role(scope, spec)
          .ifPresent(
              role ->
                  external.put(
                      spec.name(),
                      new ExternalPipeline(
                          scope.origin(spec),
                          JobOrder.of(jobs, entries.keySet()),
                          role,
                          spec.get(PipelineSpec.ATTACH))));
    }
    if (schedule.isEmpty()) {
      return;
    }
    service(spec, schedule.get())
        .ifPresent(
            service ->
                pipelines.put(
                    spec.name(), pipeline(spec, schedule.get(), entries.keySet(), service)));
  }

  private Optional<Pipeline.Service> service(Section spec, Schedule schedule) {
    String name = environment.qualified(spec.name(), Pipeline.LONGEST_NAME);
    return switch (spec.get(PipelineSpec.ENGINE)) {
      case STEP_FUNCTIONS ->
          Optional.of(
              new StepFunctions(
                  name,
                  schedule.expression(),
                  schedule.timeZone(),
                  spec.get(PipelineSpec.CONCURRENCY)));
      case DATA_PIPELINE -> DataPipelineSettings.service(scope, spec, name, schedule);
      case EXTERNAL -> Optional.empty();
    };
  }

  private Pipeline pipeline(
      Section spec, Schedule schedule, Set<String> entries, Pipeline.Service service) {

    String bucket =
        Names.shorten(
                Names.hyphenated(environment.prefix()) + "-pipelines", LONGEST_BUCKET_STEM, '-')
            + "-"
            + environment.account();
    S3Url results =
        environment
            .athena()
            .results()
            .map(folder -> folder.below(Pipeline.RESULTS + spec.name() + "/"))
            .orElseGet(() -> new S3Url(bucket, "results-" + spec.name() + "/"));
    return new Pipeline(
        scope.origin(spec),
        schedule.expression()
            + (schedule.timeZone().equals("UTC") ? "" : " in " + schedule.timeZone()),
        JobOrder.of(jobs, entries),
        spec.get(PipelineSpec.TIMEOUT),
        topic(spec),
        !spec.has(PipelineSpec.NOTIFY),
        results,
        bucket,
        service);
  }

  private Optional<String> roleOf(Section spec) {
    return scope.values().text(spec, PipelineSpec.ROLE).map(Text::value);
  }

  private String topic(Section spec) {
    String ours = environment.arn("sns", "");
    Optional<Text> given = scope.values().text(spec, PipelineSpec.NOTIFY);
    given
        .filter(
            arn ->
                !arn.value().startsWith(ours)
                    || !TOPIC.matcher(arn.value().substring(ours.length())).matches())
        .ifPresent(
            arn ->
                scope
                    .problems()
                    .error(
                        "invalid-arn",
                        arn.at(),
                        "\""
                            + arn.value()
                            + "\" is not the ARN of a standard SNS topic in the environment's account and region",
                        "Write arn:${partition}:sns:${region}:${account}:NAME."));
    return given
        .map(Text::value)
        .orElseGet(
            () -> ours + environment.qualified(spec.name() + "-failures", Pipeline.LONGEST_NAME));
  }

  private void checkTimeout(Section spec) {
    Duration timeout = spec.get(PipelineSpec.TIMEOUT);
    if (timeout.compareTo(SHORTEST_TIMEOUT) < 0 || timeout.compareTo(LONGEST_TIMEOUT) > 0) {
      scope
          .problems()
          .error(
              "invalid-value",
              spec.at(PipelineSpec.TIMEOUT),
              "this timeout is out of range",
              "Write a time from 15m to 7d.");
    }
  }

  /** A load locks its table, so any number of pipelines may run it. */
  private void checkSharing(Section spec, Text entry) {
    Backfill backfill = jobs.backfills().find(entry.value()).orElse(null);
    if (backfill != null) {
      Section first = firstToFill.computeIfAbsent(backfill.into(), unused -> spec);
      if (!first.name().equals(spec.name())) {
        scope
            .problems()
            .error(
                "entry-in-two-pipelines",
                entry.at(),
                "the pipeline \""
                    + first.name()
                    + "\" also backfills \""
                    + backfill.into()
                    + "\", and two runs at once could double its rows",
                "Run all backfills into one dataset from one pipeline.");
      }
    } else if (jobs.views().has(entry.value())) {
      Section first = firstToRefresh.computeIfAbsent(entry.value(), unused -> spec);
      if (first.get(PipelineSpec.ENGINE) != spec.get(PipelineSpec.ENGINE)
          || !roleOf(first).equals(roleOf(spec))) {
        scope
            .problems()
            .error(
                "entry-in-two-pipelines",
                entry.at(),
                "the pipeline \""
                    + first.name()
                    + "\" refreshes \""
                    + entry.value()
                    + "\" as another database user, and only a view's one owner can",
                "Give both pipelines the same engine"
                    + (ExternalEngine.runs(spec) ? " and role." : "."));
      }
    }
  }
}
