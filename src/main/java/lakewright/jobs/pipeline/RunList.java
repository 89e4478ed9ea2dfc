package lakewright.jobs.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import lakewright.catalog.WholeDatabases;
import lakewright.environment.Scope;
import lakewright.model.Backfill;
import lakewright.model.Catalog;
import lakewright.model.LakeTable;
import lakewright.model.Skipped;
import lakewright.model.View;
import lakewright.spec.DatasetSpec;
import lakewright.spec.EntryKind;
import lakewright.spec.PipelineSpec;
import lakewright.spec.References;
import lakewright.spec.Section;
import lakewright.spec.Text;

/** Decides what each name under a pipeline's run means in this environment. */
final class RunList {
  private final Scope scope;

  private final Catalog catalog;
  private final RunnableJobs jobs;
  private final Section pipeline;
  private final SortedMap<String, Text> runnable = new TreeMap<>();
  private final List<Skipped> skipped = new ArrayList<>();

  private RunList(Scope scope, Catalog catalog, RunnableJobs jobs, Section pipeline) {
    this.scope = scope;
    this.catalog = catalog;
    this.jobs = jobs;

    this.pipeline = pipeline;
  }

  static RunList read(
      Scope scope, Catalog catalog, RunnableJobs jobs, WholeDatabases databases, Section pipeline) {
    if (pipeline.get(PipelineSpec.RUN).isEmpty()) {
      scope
          .problems()
          .error(
              "nothing-to-run",
              pipeline.at(PipelineSpec.RUN),
              "\"" + pipeline.name() + "\" runs nothing",
              "List datasets, backfills or views under run.");
    }
    RunList list = new RunList(scope, catalog, jobs, pipeline);
    Set<String> seen = new HashSet<>();
    for (Text name : scope.values().texts(pipeline, PipelineSpec.RUN)) {
      if (WholeDatabases.isNamedBy(name)) {
        list.addAll(name, databases.entries(name));
      } else if (seen.add(name.value()) && list.runs(name)) {
        list.runnable.put(name.value(), name);
      }
    }
    return list;
  }

  /** Those that have something to run here, by name. */
  SortedMap<String, Text> runnable() {
    return Collections.unmodifiableSortedMap(runnable);
  }

  List<Skipped> skipped() {
    return List.copyOf(skipped);
  }

  /** Passes over the datasets that have nothing to run, unless none has. */
  private void addAll(Text database, List<String> datasets) {
    List<String> busy = datasets.stream().filter(this::hasJob).toList();
    busy.forEach(name -> runnable.putIfAbsent(name, new Text(name, database.at())));
    boolean loadedElsewhere =
        datasets.stream()
            .flatMap(name -> scope.specs().entry(EntryKind.DATASETS, name).stream())
            .anyMatch(dataset -> dataset.has(DatasetSpec.REDSHIFT) || scope.isFed(dataset));
    if (busy.isEmpty() && !datasets.isEmpty() && !loadedElsewhere) {
      scope
          .problems()
          .error(
              "nothing-to-run",
              database.at(),
              "no dataset of "
                  + database.value()
                  + " has a native table to load, or partitions to register",
              "Remove it from run. Backfills and views are named one by one.");
    }
  }

  private boolean runs(Text name) {
    Optional<Section> entry =
        References.find(
            scope.specs(),
            name,
            scope.problems(),
            EntryKind.DATASETS,
            EntryKind.BACKFILLS,
            EntryKind.VIEWS);
    if (entry.isEmpty()) {
      return false;
    }
    View view = jobs.views().find(name.value()).orElse(null);
    Backfill backfill = jobs.backfills().find(name.value()).orElse(null);
    if (view != null) {
      return view.refreshedByPipeline();
    }
    if (backfill != null) {
      return hasWindow(backfill, name);
    }
    if (hasJob(name.value())) {
      return true;
    }
    boolean present = catalog.dataset(name.value()).isPresent();
    if (present && !entry.get().has(DatasetSpec.REDSHIFT) && !scope.isFed(entry.get())) {
      refuseIdle(name);
    } else {
      skipped.add(
          new Skipped(
              pipeline.name(),
              "its run of " + name.value(),
              "this environment does not have " + (present ? "its load" : "it")));
    }
    return false;
  }

  private boolean hasJob(String dataset) {
    return jobs.loads().has(dataset) || catalog.registrations().has(dataset);
  }

  private boolean hasWindow(Backfill backfill, Text name) {
    if (backfill.window().isEmpty()) {
      scope
          .problems()
          .error(
              "backfill-without-window",
              name.at(),
              "\"" + name.value() + "\" has no window, so every run would repeat the same days",
              "Give it a window such as 3d, or run it once with lakewright run.");
    }
    return backfill.window().isPresent();
  }

  private void refuseIdle(Text name) {
    LakeTable table = catalog.lakeTables().find(name.value()).orElse(null);
    boolean partitioned = table != null && !table.partitionedTables().isEmpty();
    scope
        .problems()
        .error(
            "nothing-to-run",
            name.at(),
            "\""
                + name.value()
                + "\" has no native table to load, and "
                + (partitioned
                    ? "its partitions cannot be discovered"
                    : "no partitions to register"),
            partitioned
                ? "Under partitions, give each key a range or its values, so that they can be spelled out."
                : "Remove it from run; to fill it from another dataset, run a backfill.");
  }
}
