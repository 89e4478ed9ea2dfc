package lakewright.resolve.pipeline;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import lakewright.model.Backfill;
import lakewright.model.Pipeline;
import lakewright.model.Prerequisite;
import lakewright.model.Skipped;
import lakewright.model.Warehouse;
import lakewright.render.Json;
import lakewright.render.Markdown;
import lakewright.resolve.draft.Draft;
import lakewright.spec.EntryKind;
import lakewright.spec.PipelineSpec;
import lakewright.spec.Section;
import lakewright.spec.Text;

/** Turns each entry under pipelines into a pipeline. */
public final class PipelineResolver {
  private static final Duration SHORTEST_TIMEOUT = Duration.ofMinutes(15);
  private static final Duration LONGEST_TIMEOUT = Duration.ofDays(7);

  private static final String CALLER_CHOOSES =
      "WorkGroup.Configuration | !(ManagedQueryResultsConfiguration.Enabled"
          + " || (EnforceWorkGroupConfiguration && ResultConfiguration.OutputLocation))";

  private final Draft draft;
  private final StepFunctionsResolver stepFunctions;
  private final Map<String, Section> firstToFill = new HashMap<>();
  private final Map<String, Section> firstToRefresh = new HashMap<>();

  private PipelineResolver(Draft draft) {
    this.draft = draft;
    this.stepFunctions = new StepFunctionsResolver(draft);
  }

  public static void resolve(Draft draft) {
    List<Section> pipelines = draft.entries(EntryKind.PIPELINES);
    if (!pipelines.isEmpty()) {
      PipelineResolver resolver = new PipelineResolver(draft);
      pipelines.forEach(resolver::add);
      DataPipelineResolver.grant(draft);
      resolver.requireOwnResults();
    }
    UnregisteredReads.check(draft);
  }

  private void add(Section spec) {
    Optional<Schedule> schedule = Schedules.of(draft).schedule(spec.name());
    SortedMap<String, Text> entries = Entries.runnable(draft, spec);
    boolean dataPipeline = spec.get(PipelineSpec.ENGINE) == Pipeline.Engine.DATA_PIPELINE;
    Optional<Warehouse> warehouse = draft.environment.warehouse();
    checkTimeout(spec);
    if (entries.isEmpty() || (dataPipeline && warehouse.isEmpty())) {
      draft.skipped.add(
          new Skipped(
              spec.name(),
              "the pipeline",
              entries.isEmpty()
                  ? "it has nothing to run here"
                  : "Data Pipeline needs a warehouse"));
      return;
    }
    entries.values().forEach(entry -> checkSharing(spec, entry));
    if (schedule.isEmpty()) {
      return;
    }
    Outline outline =
        new Outline(draft, spec, schedule.get(), JobOrder.of(draft, entries.keySet()));
    (dataPipeline
            ? DataPipelineResolver.resolve(outline, warehouse.orElseThrow())
            : Optional.of(stepFunctions.resolve(outline)))
        .ifPresent(pipeline -> draft.pipelines.put(spec.name(), pipeline));
  }

  private void checkTimeout(Section spec) {
    Duration timeout = spec.get(PipelineSpec.TIMEOUT);
    if (timeout.compareTo(SHORTEST_TIMEOUT) < 0 || timeout.compareTo(LONGEST_TIMEOUT) > 0) {
      draft.problems.error(
          "invalid-value",
          spec.at(PipelineSpec.TIMEOUT),
          "this timeout is out of range",
          "Write a time from 15m to 7d.");
    }
  }

  /** A load locks its table, so any number of pipelines may run it. */
  private void checkSharing(Section spec, Text entry) {
    Backfill backfill = draft.backfills.get(entry.value());
    if (backfill != null) {
      Section first = firstToFill.computeIfAbsent(backfill.into(), unused -> spec);
      if (!first.name().equals(spec.name())) {
        draft.problems.error(
            "entry-in-two-pipelines",
            entry.at(),
            "the pipeline \""
                + first.name()
                + "\" also backfills \""
                + backfill.into()
                + "\", and two runs at once could double its rows",
            "Run all backfills into one dataset from one pipeline.");
      }
    } else if (draft.views.containsKey(entry.value())) {
      Section first = firstToRefresh.computeIfAbsent(entry.value(), unused -> spec);
      if (first.get(PipelineSpec.ENGINE) != spec.get(PipelineSpec.ENGINE)) {
        draft.problems.error(
            "entry-in-two-pipelines",
            entry.at(),
            "the pipeline \""
                + first.name()
                + "\" refreshes \""
                + entry.value()
                + "\" as another database user, and only a view's one owner can",
            "Give both pipelines the same engine.");
      }
    }
  }

  private void requireOwnResults() {
    if (draft.pipelines.values().stream()
        .anyMatch(pipeline -> new JobRights(draft, pipeline.entries()).usesAthena())) {
      String workgroup = draft.environment.athena().workgroup();
      draft.prerequisites.add(
          new Prerequisite(
              "pipeline-results",
              "The Athena workgroup "
                  + Markdown.code(workgroup)
                  + " lets each query choose its results folder, because a pipeline may write only to its own.",
              List.of(),
              Optional.of(
                  new Prerequisite.ApiCheck(
                      List.of("athena", "get-work-group"),
                      Json.object("WorkGroup", workgroup),
                      CALLER_CHOOSES))));
    }
  }
}
