package lakewright.jobs.load;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import lakewright.catalog.redshift.NativeColumns;
import lakewright.environment.NameClaims;
import lakewright.environment.Scope;
import lakewright.model.Catalog;
import lakewright.model.LakeTable;
import lakewright.model.Load;
import lakewright.model.Load.Mode;
import lakewright.model.NativeColumn;
import lakewright.model.NativeTable;
import lakewright.model.Partitioning;
import lakewright.model.Registration;
import lakewright.naming.Names;
import lakewright.schema.Schemas;
import lakewright.schema.TableSchema;
import lakewright.spec.DatasetSpec;
import lakewright.spec.Key;
import lakewright.spec.NativeSpec;
import lakewright.spec.Section;
import lakewright.spec.Text;
import lakewright.support.Index;
import lakewright.text.Dms;
import lakewright.types.RedshiftLimits;

/** Checks that a load's mode and settings suit its table. */
public final class LoadResolver {
  private static final int USUAL_MAX_SHRINK = 50;

  /** What a load's temporary tables hold beside the dataset's columns. */
  private static final int OWN_COLUMNS = 2;

  private static final int OWN_COLUMNS_OF_AN_UPSERT = 5;

  private final Scope scope;
  private final Catalog catalog;
  private final TableSchema schema;
  private final LakeTable source;
  private final NativeTable target;
  private final Section spec;
  private final Mode mode;
  private final NativeColumns columns;

  private LoadResolver(Scope scope, Catalog catalog, TableSchema schema, NativeTable target) {
    this.catalog = catalog;
    this.scope = scope;
    this.schema = schema;
    this.source = catalog.source(target.name()).orElseThrow();
    this.target = target;
    this.spec = schema.spec().get(DatasetSpec.REDSHIFT);
    this.mode = spec.get(NativeSpec.LOAD);
    this.columns = new NativeColumns(source.name(), target.columns(), scope.problems());
  }

  /** One for each native table. */
  public static Index<Load> resolve(
      Scope scope, Schemas schemas, Catalog catalog, NameClaims names) {
    List<Load> loads =
        scope.attemptEach(
            catalog.nativeTables(),
            (own, target) ->
                Optional.of(
                    new LoadResolver(own, catalog, schemas.of(target.name()), target).load()));
    for (Load load : loads) {
      Section spec = scope.dataset(load.name()).get(DatasetSpec.REDSHIFT);
      // The target's own name is claimed with the catalog.
      load.tables().stream()
          .filter(table -> table.holds() != NativeTable.Holds.ROWS)
          .forEach(
              table ->
                  names.claimRelation(
                      table.schema(),
                      table.table(),
                      spec.at(
                          table.holds() == NativeTable.Holds.DELETED && load.deletes().isPresent()
                              ? NativeSpec.DELETE_WHEN
                              : NativeSpec.LOAD)));
    }
    return Index.sorted(loads, Load::name);
  }

  private Load load() {
    boolean upsert = mode == Mode.UPSERT;
    for (Key<?> key :
        List.of(NativeSpec.KEY, NativeSpec.LATEST_BY, NativeSpec.TIES, NativeSpec.DELETE_WHEN)) {
      onlyFor(key, upsert, "upsert");
    }
    onlyFor(NativeSpec.WINDOW, upsert || mode == Mode.APPEND, "append and upsert");
    onlyFor(NativeSpec.MAX_SHRINK, !upsert && mode != Mode.APPEND, "replace and snapshot");
    Optional<Duration> window =
        spec.find(NativeSpec.WINDOW)
            .filter(unused -> upsert || mode == Mode.APPEND)
            .filter(
                unused -> !spec.isInherited(NativeSpec.WINDOW) || !source.partitioning().isEmpty());
    checkPartitions(window.isPresent());
    List<NativeColumn> key = upsert ? key() : List.of();
    List<NativeColumn> latestBy = upsert ? latestBy() : List.of();
    Optional<Load.Deletes> deletes =
        deleteWhen()
            .filter(unused -> upsert)
            .flatMap(text -> DeleteConditions.parse(text, columns, scope.problems()));
    boolean mayBeUndated =
        spec.get(NativeSpec.TIES) == Load.Ties.FAIL
            && !latestBy.equals(target.holding(source.partitioning().timeKeys()))
            && latestBy.stream().noneMatch(NativeColumn::notNull);
    Load.Route route =
        new LoadRoutes(scope, schema, source, target)
            .choose(catalog.privateSchema(source.rowsTable().database()));
    // A read by name also notes each row's file.
    checkWidth(
        (upsert ? OWN_COLUMNS_OF_AN_UPSERT : OWN_COLUMNS) + route.match(copy -> 0, byName -> 1));
    return new Load(
        mode,
        source,
        target,
        Companions.progress(target),
        route,
        key,
        latestBy,
        spec.get(NativeSpec.TIES),
        window,
        deletes,
        Companions.deletedKeys(source, target, key, latestBy)
            .filter(unused -> deletes.isPresent() || mayBeUndated),
        spec.find(NativeSpec.MAX_SHRINK).orElse(USUAL_MAX_SHRINK),
        spec.get(NativeSpec.MAY_BE_EMPTY).stream()
            .flatMap(name -> columns.find(name).stream())
            .toList());
  }

  private void checkWidth(int ownColumns) {
    int most = RedshiftLimits.MOST_COLUMNS - ownColumns;
    if (target.columns().size() > most) {
      scope
          .problems()
          .error(
              "too-many-columns",
              spec.at(),
              "the load's own tables leave room for "
                  + most
                  + " columns, and \""
                  + source.name()
                  + "\" has "
                  + target.columns().size(),
              "Give some columns skip: true.");
    }
  }

  private void onlyFor(Key<?> key, boolean allowed, String modes) {
    if (!allowed && spec.hasOwn(key)) {
      scope
          .problems()
          .error(
              "conflicting-keys",
              spec.at(key),
              key.name() + " is for " + modes + ", and this load is " + Names.of(mode),
              "Remove it, or change the load.");
    }
  }

  private void checkPartitions(boolean windowed) {
    Partitioning partitioning = source.partitioning();
    if (partitioning.isEmpty()) {
      if (mode == Mode.APPEND || mode == Mode.SNAPSHOT || windowed) {
        refuse(
            windowed ? NativeSpec.WINDOW : NativeSpec.LOAD,
            "\""
                + source.name()
                + "\" has no partitions, and "
                + (windowed ? "a window" : Names.of(mode))
                + " chooses rows by them",
            "Use replace, or upsert without a window. If the files are in key=value folders, point sample at the folder above those.");
      }
      return;
    }
    boolean numbered =
        partitioning.keys().size() == 1 && !partitioning.keys().get(0).column().type().isText();
    if (partitioning.timeKeys().isEmpty() && (windowed || (mode == Mode.SNAPSHOT && !numbered))) {
      refuse(
          windowed ? NativeSpec.WINDOW : NativeSpec.LOAD,
          "no partition key of \"" + source.name() + "\" tells the time, year first",
          "Under partitions, give the key type: date, or a format such as yyyy/MM/dd.");
    }
    // Its owner registers the partitions of the table that the load reads.
    if (scope.isFed(schema.spec()) || source.rowsTable().isForeign()) {
      return;
    }
    Registration registration = catalog.registrations().find(source.name()).orElse(null);
    if (registration == null || !registration.reachesBack()) {
      scope
          .problems()
          .error(
              "unregistered-partitions",
              schema.spec().at(DatasetSpec.PARTITIONS),
              "Redshift reads only registered partitions, and Athena cannot discover folders like "
                  + partitioning.layout()
                  + " (it needs key=value, a lower-case key and no colon)",
              "Under partitions, give each key a range with a fixed start, or its values, so that they can be spelled out.");
    }
    if (!scope.environment().athena().declared()) {
      scope
          .problems()
          .warning(
              "no-athena",
              scope.spec().at(),
              "loads register partitions with Athena, and "
                  + scope.environment().name()
                  + " does not say where its results go",
              "Add athena: {workgroup: primary, results: \"s3://BUCKET/\"}. Leave out results if the workgroup has its own.");
    }
  }

  private List<NativeColumn> key() {
    if (spec.get(NativeSpec.KEY).isEmpty()) {
      scope
          .problems()
          .error(
              "missing-key",
              spec.at(NativeSpec.LOAD),
              "upsert needs to know which rows are the same",
              "Add key, with the columns that identify a row.");
    }
    return columns.comparable(spec.get(NativeSpec.KEY));
  }

  private List<NativeColumn> latestBy() {
    if (spec.has(NativeSpec.LATEST_BY)) {
      return columns.comparable(spec.get(NativeSpec.LATEST_BY));
    }
    return source.isDms()
        ? columns.comparable(List.of(new Text(Dms.ORDER, spec.at())))
        : target.holding(source.partitioning().timeKeys());
  }

  private Optional<Text> deleteWhen() {
    if (!source.isDms()) {
      return spec.find(NativeSpec.DELETE_WHEN);
    }
    if (mode == Mode.UPSERT && spec.hasOwn(NativeSpec.DELETE_WHEN)) {
      refuse(
          NativeSpec.DELETE_WHEN,
          "source: dms deletes by Op, and another test would keep the rows that DMS has deleted",
          "Remove delete_when.");
    }
    return Optional.of(new Text(Dms.OP + " = '" + Dms.DELETE + "'", spec.at()));
  }

  private void refuse(Key<?> key, String problem, String remedy) {
    scope.problems().error("invalid-load", spec.at(key), problem, remedy);
  }
}
