package lakewright.resolve.pipeline;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import lakewright.model.Pipeline;
import lakewright.model.Prerequisite;
import lakewright.model.Skipped;
import lakewright.model.Warehouse;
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

  private final Draft draft;
  private final StepFunctionsResolver stepFunctions;
  private final Map<String, Section> firstToRun = new HashMap<>();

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
    // Terraform's names for its roles have only underscores.
    if (schedule.isEmpty() || !draft.claim("pipeline", spec.name().replace('-', '_'), spec.at())) {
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
    Section first = firstToRun.putIfAbsent(entry.value(), spec);
    if (first == null) {
      return;
    }
    String shared = "the pipeline \"" + first.name() + "\" also runs \"" + entry.value() + "\"";
    if (draft.backfills.containsKey(entry.value())) {
      draft.problems.error(
          "entry-in-two-pipelines",
          entry.at(),
          shared + ", and two runs at once could double its rows",
          "Run a backfill from one pipeline.");
    } else if (draft.views.containsKey(entry.value())
        && first.get(PipelineSpec.ENGINE) != spec.get(PipelineSpec.ENGINE)) {
      draft.problems.error(
          "entry-in-two-pipelines",
          entry.at(),
          shared + " as another database user, and only a view's one owner can refresh it",
          "Give both pipelines the same engine.");
    }
  }

  private void requireOwnResults() {
    if (draft.pipelines.values().stream()
        .anyMatch(pipeline -> new JobRights(draft, pipeline.entries()).usesAthena())) {
      String workgroup = draft.environment.athena().workgroup();
      draft.prerequisites.add(
          Prerequisite.of(
              "pipeline-results",
              "The Athena workgroup "
                  + Markdown.code(workgroup)
                  + " does not enforce a location for results: a pipeline may write only to a folder of its own."));
    }
  }
}
