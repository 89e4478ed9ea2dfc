package lakewright.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The steps of one environment, in the order that they run. */
public final class Plan {
  private final List<Step> steps;
  private final Map<String, List<Step>> jobs = new LinkedHashMap<>();
  private final Map<String, Step> jobStepsById = new HashMap<>();

  /** Orders by phase, and keeps the given order within one. */
  public Plan(List<Step> steps) {
    this.steps = steps.stream().sorted(Comparator.comparing(Step::phase)).toList();
    for (Step step : this.steps) {
      if (step.phase() == Step.Phase.JOB) {
        jobs.computeIfAbsent(step.job(), name -> new ArrayList<>()).add(step);
        jobStepsById.put(step.id(), step);
      }
    }
  }

  public List<Step> steps() {
    return steps;
  }

  /** The steps that running a dataset, backfill or view by name means; none if it has no job. */
  public List<Step> job(String name) {
    return jobs.getOrDefault(name, List.of());
  }

  /** The steps of other jobs that must run before this one. */
  public List<Step> needs(Step step) {
    return step.needs().stream().map(id -> Objects.requireNonNull(jobStepsById.get(id))).toList();
  }

  public Set<String> jobNames() {
    return jobs.keySet();
  }
}
