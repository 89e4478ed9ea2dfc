package lakewright.plan.migration;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import lakewright.model.Deployment;
import lakewright.model.Environment;
import lakewright.model.history.History;
import lakewright.model.history.Migration;
import lakewright.model.history.ObjectKind;
import lakewright.model.history.State;
import lakewright.model.history.TableState;
import lakewright.model.history.Timeline;
import lakewright.plan.Action;
import lakewright.plan.LedgerUse;
import lakewright.plan.Step;
import lakewright.plan.iceberg.IcebergSteps;
import lakewright.plan.redshift.SchemaSteps;
import lakewright.plan.redshift.TableSteps;
import lakewright.plan.redshift.ViewSteps;

/** Adds a deployment's history to its steps. */
public final class Migrations {
  private Migrations() {}

  /** The given steps, those that create something now tracked, and then every migration. */
  public static List<Step> addTo(List<Step> planned, Deployment deployment) {
    List<History.Entry> entries = deployment.history().entries();
    Environment environment = deployment.environment();
    Map<String, LedgerUse> creations = new HashMap<>();
    for (History.Entry entry : entries) {
      Timeline<?> timeline = entry.timeline();
      boolean rebuilt = !(timeline.state() instanceof TableState);
      creatingStep(entry)
          .filter(step -> !timeline.isRetired())
          .ifPresent(
              step ->
                  creations.put(
                      step, new LedgerUse.Creates(LedgerObject.nameOf(timeline), rebuilt)));
    }
    List<Step> steps = new ArrayList<>();
    planned.forEach(
        step ->
            steps.add(
                Optional.ofNullable(creations.get(step.id())).map(step::tracked).orElse(step)));

    Map<Boolean, List<History.Entry>> byHoldingRows =
        entries.stream()
            .collect(
                Collectors.partitioningBy(entry -> entry.timeline().state() instanceof TableState));
    // A view must go before those that it reads, as they were at any time.
    byHoldingRows.getOrDefault(false, List.of()).stream()
        .sorted(Comparator.comparingInt(entry -> -greatestDepth(entry.timeline())))
        .forEach(
            entry ->
                entry
                    .timeline()
                    .migrations()
                    .forEach(
                        migration ->
                            steps.addAll(
                                new MigrationSteps(entry, environment).of(migration, false))));
    entries.forEach(entry -> partitionUpdate(entry).ifPresent(steps::add));
    for (MigrationOrder.Turn turn :
        MigrationOrder.of(byHoldingRows.getOrDefault(true, List.of()))) {
      List<Step> all =
          new MigrationSteps(turn.entry(), environment)
              .of(turn.migration(), turn.share() != MigrationOrder.Share.WHOLE);
      steps.addAll(
          switch (turn.share()) {
            case WHOLE -> all;
            case PARKING -> all.subList(0, 1);
            case AFTER_PARKING -> all.subList(1, all.size());
          });
    }

    return steps;
  }

  /** The steps of one of the entry's migrations, as they are when no other table is in the way. */
  public static List<Step> steps(
      History.Entry entry, Migration<?> migration, Environment environment) {
    return migration.as(ObjectKind.GLUE_TABLE).isPresent()
        ? partitionUpdate(entry).stream().toList()
        : new MigrationSteps(entry, environment).of(migration, false);
  }

  /** The id of the step that creates the entry's object, if any step does. */
  private static Optional<String> creatingStep(History.Entry entry) {
    Timeline<?> timeline = entry.timeline();
    String id = MigrationSteps.tableId(timeline.kind(), entry.origin().name());
    if (ObjectKind.IN_REDSHIFT.contains(timeline.kind())) {
      return Optional.of(TableSteps.id(id));
    }
    if (ObjectKind.IN_ICEBERG.contains(timeline.kind())) {
      return Optional.of(IcebergSteps.id(id));
    }
    return timeline
        .as(ObjectKind.VIEW)
        .map(view -> ViewSteps.id(id))
        .or(
            () ->
                timeline
                    .as(ObjectKind.EXTERNAL_SCHEMA)
                    .map(schema -> SchemaSteps.id(schema.state().name())));
  }

  /** One step, however often a Glue table has changed: it gives partitions what is true today. */
  private static Optional<Step> partitionUpdate(History.Entry entry) {
    Timeline<State.GlueTable> timeline = entry.timeline().as(ObjectKind.GLUE_TABLE).orElse(null);
    if (timeline == null || timeline.isRetired() || timeline.migrations().isEmpty()) {
      return Optional.empty();
    }
    State.GlueTable now = timeline.state();
    List<String> formerLocations = State.GlueTable.leftFolders(timeline);
    return Optional.of(
        Step.of(
                "migrate:glue-table:" + timeline.id(),
                "Bring the registered partitions of " + now.tableName().shown() + " up to date",
                entry.origin(),
                Step.Phase.MIGRATION,
                new Action.SyncPartitions(
                    now.schema(), now.name(), formerLocations, now.location()))
            .tracked(new LedgerUse.Once(LedgerObject.nameOf(timeline), timeline.lastHash())));
  }

  private static int greatestDepth(Timeline<?> timeline) {
    return timeline.as(ObjectKind.VIEW).stream()
        .flatMap(view -> view.states().stream())
        .mapToInt(State.View::depth)
        .max()
        .orElse(0);
  }
}
