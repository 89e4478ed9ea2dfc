package lakewright.plan.migration;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import lakewright.model.Environment;
import lakewright.model.NativeTable;
import lakewright.model.history.History;
import lakewright.model.history.IcebergTableState;
import lakewright.model.history.Migration;
import lakewright.model.history.ObjectKind;
import lakewright.model.history.Shape;
import lakewright.model.history.State;
import lakewright.model.history.TableState;
import lakewright.model.history.Timeline;
import lakewright.naming.ColumnNames;
import lakewright.naming.Names;
import lakewright.plan.Action;
import lakewright.plan.LedgerUse;
import lakewright.plan.Step;
import lakewright.plan.iceberg.IcebergHome;
import lakewright.plan.redshift.TableDdl;
import lakewright.render.Lines;
import lakewright.render.Sql;
import lakewright.render.SqlDialect;

/** Renders migrations, and gives their parts ids, files and entries in the ledger. */
record MigrationSteps(History.Entry entry, Environment environment) {

  /** A migration's parts, with the folder of their files and the phase in which they run. */
  private record Rendered(
      List<Part> parts, String folder, Step.Phase phase, Optional<Shape> parkedAs) {}

  /** Takes whether its first step parks the table under another name. */
  List<Step> of(Migration<?> migration, boolean parks) {
    Timeline<?> timeline = entry.timeline();
    Rendered rendered = render(migration, parks).orElse(null);
    if (rendered == null) {
      return List.of();
    }
    List<Part> parts = rendered.parts();
    String change =
        (migration.isShortcut() ? Lines.padded(migration.since() + 1, 4) + "-" : "")
            + Lines.padded(migration.number(), 4);
    boolean drops =
        !(migration.after() instanceof TableState)
            || migration.after().retired() == State.Status.DROPPED;
    // The part that renames, or creates again, comes first but for the parking.
    int renaming = parks ? 2 : 1;
    Optional<Shape> renamed =
        LedgerObject.shapeOf(migration.after())
            .filter(shape -> parks || migration.takes().isPresent());
    List<Step> steps = new ArrayList<>();
    for (int i = 1; i <= parts.size(); i++) {
      Part part = parts.get(i - 1);
      String number = change + (parts.size() > 1 ? "." + i : "");
      steps.add(
          Step.of(
                  "migrate:" + timeline.kind() + ":" + timeline.id() + ":" + number,
                  part.title(),
                  entry.origin(),
                  rendered.phase(),
                  part.action().apply(rendered.folder() + "/" + number))
              .tolerating(part.tolerated())
              .tracked(
                  new LedgerUse.Migrates(
                      LedgerObject.nameOf(timeline),
                      migration.since(),
                      migration.number(),
                      i,
                      parts.size(),
                      i == 1 ? LedgerObject.shapeOf(migration.before()) : Optional.empty(),
                      i < renaming
                          ? rendered.parkedAs()
                          : i == renaming ? renamed : Optional.empty(),
                      drops && i == parts.size(),
                      part.loses())));
    }
    return steps;
  }

  private Optional<Rendered> render(Migration<?> migration, boolean parks) {
    String id = tableId(migration.kind(), entry.timeline().id());
    String folder = "redshift/migrations/" + id;
    return migration
        .asOneOf(ObjectKind.IN_REDSHIFT)
        .map(table -> table(table, parks, folder, TableMigration::parts, TableMigration::parking))
        .or(
            () ->
                migration
                    .asOneOf(ObjectKind.IN_ICEBERG)
                    .map(table -> icebergTable(table, parks, id)))
        .or(() -> migration.as(ObjectKind.VIEW).map(view -> dropView(view, folder)))
        .or(
            () ->
                migration.as(ObjectKind.EXTERNAL_SCHEMA).map(schema -> dropSchema(schema, folder)));
  }

  /** What steps and files call an object. A job's own table has an ending after its dataset. */
  static String tableId(ObjectKind<?> kind, String dataset) {
    if (kind.equals(ObjectKind.LOAD_PROGRESS)) {
      return NativeTable.id(dataset, NativeTable.Holds.PROGRESS);
    }
    return kind.isCompanion() ? NativeTable.id(dataset, NativeTable.Holds.DELETED) : dataset;
  }

  private Rendered icebergTable(Migration<IcebergTableState> migration, boolean parks, String id) {
    IcebergHome home = IcebergHome.of(environment, migration.after().namespace(environment));
    return table(
        migration,
        parks,
        home.folder() + "migrations/" + id,
        rest -> IcebergMigration.parts(rest, environment),
        (table, name) -> IcebergMigration.parking(table, name, environment));
  }

  private static <S extends TableState<S>> Rendered table(
      Migration<S> migration,
      boolean parks,
      String folder,
      Function<Migration<S>, List<Part>> render,
      BiFunction<S, String, Part> parking) {
    if (!parks) {
      return new Rendered(render.apply(migration), folder, Step.Phase.MIGRATION, Optional.empty());
    }
    S before = migration.before();
    String name =
        Names.shorten(
            before.tableName().name() + "__parked_" + migration.hash().substring(0, 6),
            ColumnNames.REDSHIFT_BYTES,
            '_');
    List<Part> parts = new ArrayList<>(List.of(parking.apply(before, name)));
    parts.addAll(render.apply(migration.from(before.named(name))));
    return new Rendered(
        parts, folder, Step.Phase.MIGRATION, LedgerObject.shapeOf(before.named(name)));
  }

  private static Rendered dropView(Migration<State.View> migration, String folder) {
    State.View view = migration.before();
    Part drop =
        Part.redshift(
            "Drop the view "
                + view.tableName().shown()
                + why(migration, "it or what it reads has changed"),
            List.of(TableDdl.dropView(view.schema(), view.name(), view.materialized())),
            Action.Transaction.NONE);
    return new Rendered(List.of(drop), folder + ".view", Step.Phase.DROP_VIEW, Optional.empty());
  }

  private static Rendered dropSchema(Migration<State.ExternalSchema> migration, String folder) {
    String name = migration.before().name();
    Part drop =
        Part.redshift(
            "Drop the external schema "
                + name
                + why(migration, "its role or database has changed")
                + "; the catalog keeps its tables",
            List.of(Sql.of("DROP SCHEMA IF EXISTS ?", SqlDialect.REDSHIFT.name(name))),
            Action.Transaction.NONE);
    return new Rendered(
        List.of(drop), folder + ".schema", Step.Phase.DROP_SCHEMA, Optional.empty());
  }

  private static String why(Migration<?> migration, String changed) {
    return migration.after().retired() == State.Status.IN_USE
        ? ", to be made anew because " + changed
        : ", which no spec has any more";
  }
}
