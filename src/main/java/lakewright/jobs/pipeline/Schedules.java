package lakewright.jobs.pipeline;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import lakewright.environment.Scope;
import lakewright.spec.EntryKind;
import lakewright.spec.PipelineSpec;
import lakewright.spec.Section;
import lakewright.spec.Text;

/** Tells how often entries run. It reads the specs, so rules may ask before pipelines resolve. */
public final class Schedules {
  private final Map<String, Schedule> byPipeline = new HashMap<>();
  private final Map<String, Set<String>> pipelinesByEntry = new HashMap<>();
  private final Map<Set<String>, Duration> gaps = new HashMap<>();

  public Schedules(Scope scope) {
    for (Section pipeline : scope.entries(EntryKind.PIPELINES)) {
      Optional<Schedule> schedule =
          scope
              .values()
              .text(pipeline, PipelineSpec.SCHEDULE)
              .flatMap(
                  text ->
                      ScheduleReader.read(
                          text,
                          scope.values().text(pipeline, PipelineSpec.TIME_ZONE),
                          scope.problems()));
      schedule.ifPresent(known -> byPipeline.put(pipeline.name(), known));
      if (schedule.isPresent() || ExternalEngine.runs(pipeline)) {
        for (Text entry : scope.values().texts(pipeline, PipelineSpec.RUN)) {
          pipelinesByEntry
              .computeIfAbsent(entry.value(), unused -> new TreeSet<>())
              .add(pipeline.name());
        }
      }
    }
  }

  /**
   * The longest time between runs of an entry; empty when no pipeline here runs it, and zero when
   * only a scheduler that we do not know does.
   */
  public Optional<Duration> longestGap(String entry) {
    return Optional.ofNullable(pipelinesByEntry.get(entry))
        .map(pipelines -> gaps.computeIfAbsent(pipelines, this::measure));
  }

  /** Empty when it has a mistake, which was reported. */
  Optional<Schedule> schedule(String pipeline) {
    return Optional.ofNullable(byPipeline.get(pipeline));
  }

  /** Crons fill each other's gaps. A rate starts at an unknown time, so it counts alone. */
  private Duration measure(Set<String> pipelines) {
    List<Duration> bounds = new ArrayList<>();
    List<Timetable> timetables = new ArrayList<>();
    for (String pipeline : pipelines) {
      Schedule schedule = byPipeline.get(pipeline);
      if (schedule != null) {
        schedule.match(rate -> bounds.add(rate.period()), cron -> timetables.add(cron.timetable()));
      }
    }
    timetables.stream().reduce(Timetable::with).ifPresent(all -> bounds.add(all.longestGap()));
    return bounds.isEmpty() ? Duration.ZERO : Collections.min(bounds);
  }
}
