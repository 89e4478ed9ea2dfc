package lakewright.plan.migration;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import lakewright.model.Deployment;
import lakewright.model.NativeTable;
import lakewright.model.history.History;
import lakewright.model.history.Revision;
import lakewright.model.history.State;
import lakewright.model.history.Track;
import lakewright.model.history.Track.Kind;
import lakewright.naming.Names;
import lakewright.plan.Action;
import lakewright.plan.Step;
import lakewright.plan.Tracking;
import lakewright.plan.redshift.SchemaSteps;
import lakewright.plan.redshift.TableSteps;
import lakewright.plan.view.ViewSteps;
import lakewright.render.Dialect;
import lakewright.render.Lines;

/** Adds a deployment's history to its steps. */
public final class Migrations {
  private final Deployment deployment;
  private final Map<String, Tracking> creations = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();

  private Migrations(Deployment deployment) {
    this.deployment = deployment;
  }

  /**
   * The given steps, those that create something now tracked, and then every migration and revoke.
   */
  public static List<Step> addTo(List<Step> planned, Deployment deployment) {
    Migrations migrations = new Migrations(deployment);
    // A view must go before those that it reads, as they were at any time.
    deployment.history().entries().stream()
        .sorted(Comparator.comparingInt(entry -> -deepest(entry.track())))
        .forEach(migrations::add);
    Stream<Step> tracked =
        planned.stream()
            .map(
                step ->
                    Optional.ofNullable(migrations.creations.get(step.id()))
                        .map(step::tracked)
                        .orElse(step));
    return Stream.of(tracked, migrations.steps.stream(), Revokes.steps(deployment).stream())
        .flatMap(Function.identity())
        .toList();
  }

  /** The object's name in the ledger. Its start says which ledger holds it. */
  static String object(Track track) {
    boolean inCatalog = track.kind() == Kind.ICEBERG_TABLE || track.kind() == Kind.GLUE_TABLE;
    return (inCatalog ? "catalog/" : "redshift/") + Names.of(track.kind()) + "/" + track.id();
  }

  /** For a step that every account runs once, whatever it has. */
  static Tracking once(String object, String hash) {
    return new Tracking.Creates(object, List.of(hash), true);
  }

  private void add(History.Entry entry) {
    Track track = entry.track();
    String name = entry.origin().name();
    switch (track.kind()) {
      case NATIVE_TABLE, DELETED_KEYS -> {
        boolean keysOnly = track.kind() == Kind.DELETED_KEYS;
        creates(TableSteps.id(NativeTable.id(name, keysOnly)), track, false);
        migrates(
            entry,
            "redshift/migrations/" + NativeTable.id(track.id(), keysOnly),
            Step.Phase.MIGRATION,
            change -> TableMigration.parts(change, keysOnly));
      }
      case ICEBERG_TABLE -> {
        creates("iceberg:" + name, track, false);
        migrates(
            entry,
            "s3tables/migrations/" + track.id(),
            Step.Phase.MIGRATION,
            change -> IcebergMigration.parts(change, deployment.environment()));
      }
      case VIEW -> {
        creates(ViewSteps.id(name), track, true);
        migrates(
            entry,
            "redshift/migrations/" + track.id() + ".view",
            Step.Phase.DROP_VIEW,
            change -> List.of(dropView(change)));
      }
      case EXTERNAL_SCHEMA -> {
        creates(SchemaSteps.id(track.state().get(State.NAME)), track, true);
        migrates(
            entry,
            "redshift/migrations/" + track.id() + ".schema",
            Step.Phase.DROP_SCHEMA,
            change -> List.of(dropSchema(change)));
      }
      case GLUE_TABLE -> syncPartitions(entry);
      default -> {}
    }
  }

  private void creates(String stepId, Track track, boolean rebuilt) {
    if (!track.isRetired()) {
      creations.put(stepId, new Tracking.Creates(object(track), track.hashes(), rebuilt));
    }
  }

  private void migrates(
      History.Entry entry,
      String folder,
      Step.Phase phase,
      Function<Track.Migration, List<Part>> render) {
    Track track = entry.track();
    for (Track.Migration change : track.migrations()) {
      List<Part> parts = render.apply(change);
      for (int i = 1; i <= parts.size(); i++) {
        Part part = parts.get(i - 1);
        String number = Lines.padded(change.number(), 4) + (parts.size() > 1 ? "." + i : "");
        Step step =
            Step.of(
                "migrate:" + Names.of(track.kind()) + ":" + track.id() + ":" + number,
                part.title(),
                entry.origin(),
                phase,
                part.action().apply(folder + "/" + number));
        steps.add(
            step.tolerating(part.tolerated())
                .tracked(
                    new Tracking.Migrates(
                        object(track), change.number(), change.hash(), i, parts.size())));
      }
    }
  }

  private void syncPartitions(History.Entry entry) {
    State now = entry.track().state();
    for (Track.Migration change :
        entry.track().isRetired() ? List.<Track.Migration>of() : entry.track().migrations()) {
      String former = change.before().get(State.LOCATION);
      String location = now.get(State.LOCATION);
      Action sync =
          new Action.SyncPartitions(
              now.get(State.SCHEMA),
              now.get(State.NAME),
              change.changes(State.LOCATION) && !former.equals(location) ? former : "",
              location);
      String title = "Bring the registered partitions of " + now.shown() + " up to date";
      steps.add(
          Step.of(
                  "migrate:glue-table:" + entry.track().id() + ":" + change.number(),
                  title,
                  entry.origin(),
                  Step.Phase.MIGRATION,
                  sync)
              .tracked(once(object(entry.track()) + "/" + change.number(), change.hash())));
    }
  }

  private static Part dropView(Track.Migration change) {
    State view = change.before();
    String title = "Drop the view " + view.shown() + why(change, "it or what it reads has changed");
    return Part.redshift(
        title,
        List.of(
            ViewSteps.drop(
                view.get(State.SCHEMA),
                view.get(State.NAME),
                !view.get(State.MATERIALIZED).isEmpty())),
        Action.Transaction.NONE);
  }

  private static Part dropSchema(Track.Migration change) {
    String name = change.before().get(State.NAME);
    String title =
        "Drop the external schema "
            + name
            + why(change, "its role or database has changed")
            + "; the catalog keeps its tables";
    return Part.redshift(
        title,
        List.of("DROP SCHEMA IF EXISTS " + Dialect.REDSHIFT.name(name)),
        Action.Transaction.NONE);
  }

  private static String why(Track.Migration change, String changed) {
    return change.after().get(State.RETIRED).isEmpty()
        ? ", to be made anew because " + changed
        : ", which no spec has any more";
  }

  private static int deepest(Track track) {
    if (track.kind() != Kind.VIEW) {
      return 0;
    }
    return Stream.concat(Stream.of(track.state()), track.revisions().stream().map(Revision::before))
        .map(state -> state.get(State.DEPTH))
        .filter(depth -> !depth.isEmpty())
        .mapToInt(Integer::parseInt)
        .max()
        .orElse(0);
  }
}
