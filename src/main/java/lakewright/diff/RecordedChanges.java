package lakewright.diff;

import static lakewright.render.Markdown.code;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lakewright.model.Environment;
import lakewright.model.history.Change;
import lakewright.model.history.History;
import lakewright.model.history.Migration;
import lakewright.model.history.ObjectKind;
import lakewright.model.history.State;
import lakewright.model.history.Timeline;
import lakewright.plan.Action;
import lakewright.plan.Step;
import lakewright.plan.migration.Migrations;
import lakewright.render.Lines;
import lakewright.spec.EntryKind;

/** Reads the changes that our history has beyond the base's: the same that the migrations make. */
final class RecordedChanges {
  static final List<ObjectKind<?>> TABLES =
      List.of(ObjectKind.GLUE_TABLE, ObjectKind.NATIVE_TABLE, ObjectKind.ICEBERG_TABLE);

  private RecordedChanges() {}

  /** An object whose history goes on from the base's. */
  private record Continued(History.Entry entry, Timeline<?> base) {
    /** The ways past a migration of the base's that one of ours takes back. */
    Stream<Migration<?>> shortcuts() {
      int known = base.hashes().size();
      return entry.timeline().shortcuts().stream()
          .filter(shortcut -> shortcut.since() < known && shortcut.number() > known);
    }
  }

  static List<Finding> find(Comparison comparison) {
    List<Finding> findings = new ArrayList<>();
    continued(comparison)
        .forEach(
            object -> {
              History.Entry entry = object.entry();
              findings(entry, entry.timeline().changesSince(object.base())).forEach(findings::add);
              if (TABLES.contains(object.base().kind())
                  && object.shortcuts().findAny().isPresent()) {
                findings.add(
                    new Finding(
                        Topic.SCHEMA,
                        Subject.of(EntryKind.DATASETS, entry.origin().name()),
                        "takes back an earlier migration. An account that has not got that one yet skips both, and keeps its values."));
              }
            });
    return findings;
  }

  /** The SQL of each new migration. Takes a version in which no change is refused. */
  static List<Listing> migrations(Comparison comparison) {
    Environment environment = comparison.ours().deployment().environment();
    List<Listing> listings = new ArrayList<>();
    continued(comparison)
        .sorted(Comparator.comparing(object -> ObjectKind.ALL.indexOf(object.base().kind())))
        .forEach(
            object -> {
              for (Migration<?> migration :
                  object.entry().timeline().migrationsSince(object.base())) {
                listing(object.entry(), Migrations.steps(object.entry(), migration, environment))
                    .ifPresent(listings::add);
              }
              object
                  .shortcuts()
                  .forEach(
                      shortcut ->
                          listing(
                                  object.entry(),
                                  Migrations.steps(object.entry(), shortcut, environment))
                              .map(
                                  listing ->
                                      new Listing(
                                          listing.title()
                                              + ", for an account without change "
                                              + (shortcut.since() + 1),
                                          listing.language(),
                                          listing.text()))
                              .ifPresent(listings::add));
            });
    return listings;
  }

  private static Stream<Continued> continued(Comparison comparison) {
    return comparison
        .match(deployment -> deployment.history().entries(), entry -> entry.timeline().identity())
        .stream()
        .filter(Pair::isOnBothSides)
        .map(object -> new Continued(object.latest(), object.before().orElseThrow().timeline()))
        .filter(object -> object.entry().timeline().continues(object.base()));
  }

  private static Stream<Finding> findings(History.Entry entry, List<Change> changes) {
    Timeline<?> timeline = entry.timeline();
    if (changes.isEmpty()) {
      return Stream.empty();
    }
    if (TABLES.contains(timeline.kind())) {
      ChangeWording wording =
          new ChangeWording(
              entry.origin().name(),
              timeline.kind(),
              ((State.Relation) timeline.state()).tableName());
      // A new key makes its columns refuse NULL, which needs no second line.
      List<String> key =
          Change.only(Change.KeyChanged.class, changes).stream()
              .flatMap(change -> change.to().stream())
              .toList();
      return changes.stream()
          .filter(
              change ->
                  !(change instanceof Change.NotNullChanged column
                      && key.contains(column.column())))
          .flatMap(change -> change.accept(wording).stream());
    }
    if (timeline.isRetired()) {
      return Stream.empty();
    }
    String anew = "dropped and made anew, with only the grants that the specs give.";
    return Stream.concat(
        timeline.as(ObjectKind.VIEW).stream()
            .map(
                view ->
                    new Finding(
                        Topic.SCHEMA, Subject.of(EntryKind.VIEWS, entry.origin().name()), anew)),
        timeline.as(ObjectKind.EXTERNAL_SCHEMA).stream()
            .map(
                schema ->
                    new Finding(
                        Topic.RESOURCES,
                        new Subject("External schema", schema.state().name()),
                        anew)));
  }

  /** Empty for a migration without SQL, such as one that updates registered partitions. */
  private static Optional<Listing> listing(History.Entry entry, List<Step> steps) {
    List<String> parts = new ArrayList<>();
    for (Step step : steps) {
      if (step.action() instanceof Action.Sql sql) {
        parts.add(
            "-- " + Lines.single(step.title()) + "\n" + String.join(";\n", sql.statements()) + ";");
      }
    }
    return parts.isEmpty()
        ? Optional.empty()
        : Optional.of(new Listing(code(entry.timeline().id()), "sql", String.join("\n\n", parts)));
  }
}
