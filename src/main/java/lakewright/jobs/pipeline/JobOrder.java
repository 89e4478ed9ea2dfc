package lakewright.jobs.pipeline;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import lakewright.model.Backfill;
import lakewright.model.Pipeline.Job;
import lakewright.model.View;

/** Orders a pipeline's entries so that each follows those that write what it reads. */
final class JobOrder {
  private final RunnableJobs jobs;
  private final Set<String> entries;
  private final Map<String, List<String>> backfillsInto = new HashMap<>();
  private final Map<String, Set<String>> upstreamOfViews = new HashMap<>();
  private final Set<String> visited = new HashSet<>();
  private final Map<String, Job> places = new HashMap<>();

  private JobOrder(RunnableJobs jobs, Set<String> entries) {
    this.jobs = jobs;
    this.entries = entries;
    for (Backfill backfill : jobs.backfills()) {
      if (entries.contains(backfill.name())) {
        backfillsInto
            .computeIfAbsent(backfill.into(), unused -> new ArrayList<>())
            .add(backfill.name());
      }
    }
    for (View view : jobs.views()) {
      Set<String> upstream = new TreeSet<>();
      view.sources().forEach(source -> upstream.addAll(writersOf(source.entry())));
      upstreamOfViews.put(view.name(), upstream);
    }
  }

  /** By stage, then by name. */
  static List<Job> of(RunnableJobs jobs, Set<String> entries) {
    JobOrder order = new JobOrder(jobs, entries);
    entries.forEach(order::place);
    return order.places.values().stream()
        .sorted(Comparator.comparing(Job::stage).thenComparing(Job::name))
        .toList();
  }

  private void place(String name) {
    if (!visited.add(name)) {
      return;
    }
    Set<String> upstream = upstream(name);
    upstream.forEach(this::place);
    // One without a place is waiting for this one: backfills in a ring have no right order.
    List<Job> after =
        upstream.stream().flatMap(other -> Stream.ofNullable(places.get(other))).toList();
    int stage = after.stream().mapToInt(Job::stage).max().orElse(0) + 1;
    places.put(name, new Job(name, stage, after.stream().map(Job::name).toList()));
  }

  private Set<String> upstream(String name) {
    Backfill backfill = jobs.backfills().find(name).orElse(null);
    if (backfill == null) {
      return upstreamOfViews.getOrDefault(name, new TreeSet<>(backfillsInto(name)));
    }
    // Two that write one table take turns.
    List<String> rivals = backfillsInto(backfill.into());
    Set<String> upstream = new TreeSet<>(rivals.subList(0, rivals.indexOf(name)));
    upstream.addAll(backfillsInto(backfill.from().name()));
    return upstream;
  }

  /** Looks through views and datasets that the pipeline does not run itself. */
  private Collection<String> writersOf(String entry) {
    if (entries.contains(entry)) {
      return List.of(entry);
    }
    Set<String> throughView = upstreamOfViews.get(entry);
    return throughView != null ? throughView : backfillsInto(entry);
  }

  private List<String> backfillsInto(String dataset) {
    return backfillsInto.getOrDefault(dataset, List.of());
  }
}
