package lakewright.access.readers;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lakewright.catalog.WholeDatabases;
import lakewright.diagnostic.Position;
import lakewright.environment.Scope;
import lakewright.model.Catalog;
import lakewright.model.CatalogSchema;
import lakewright.model.ForeignTable;
import lakewright.model.ReaderAccess.Route;
import lakewright.spec.DatasetSpec;
import lakewright.spec.EntryKind;
import lakewright.spec.Text;

/** Chooses one reader's routes to datasets: through the lake, to a native table, or both. */
final class DatasetRoutes {
  private final Scope scope;
  private final Catalog catalog;
  private final Reader reader;
  private final Sight sight;
  private final FoundRoutes found;
  private final RedshiftRoutes redshift;
  private final ShareRoutes share;

  DatasetRoutes(
      Scope scope,
      Catalog catalog,
      Reader reader,
      Sight sight,
      FoundRoutes found,
      RedshiftRoutes redshift,
      ShareRoutes share) {
    this.scope = scope;
    this.catalog = catalog;
    this.reader = reader;
    this.sight = sight;
    this.found = found;
    this.redshift = redshift;
    this.share = share;
  }

  void add(ReadableTable dataset, Text item) {
    Optional<String> closed = dataset.foreign().flatMap(ForeignTable::notInAthena);
    if (reader.isShare() && catalog.isFed(dataset.name())) {
      refuseFedShare(item);
    } else if (closed.isPresent()) {
      if (redshift.addNative(dataset.name()) || WholeDatabases.isNamedBy(item)) {
        found.skip(dataset.name(), "access to its table for " + reader.name(), closed.get());
      } else {
        found.refuseUnreachable(
            dataset.name(),
            closed.get(),
            "Have its owner bring Glue up to date, or let the reader read a copy that a load or a backfill makes.",
            item.at());
      }
    } else if (reader.isShare()
        || reader.takes(Route.ATHENA)
        || reader.takes(Route.REDSHIFT_EXTERNAL)) {
      addLake(dataset, item.at());
    } else if (!redshift.addNative(dataset.name())) {
      found.leaveOut(
          dataset.name(), "it has no native table of which the reader sees a column", item);
    }
  }

  private void refuseFedShare(Text item) {
    String feeder = scope.environment().fedBy().orElseThrow();
    scope
        .problems()
        .error(
            "no-route",
            item.at(),
            scope.environment().name()
                + " cannot share "
                + item.value()
                + ", because "
                + feeder
                + " keeps it",
            "Give the reader environments: [" + feeder + "].");
  }

  private void addLake(ReadableTable dataset, Position at) {
    VisibleColumns visible = sight.of(dataset);
    Optional<String> obstacle = dataset.obstacle(visible, scope.environment().usesLakeFormation());
    if (obstacle.isPresent()) {
      withoutLake(dataset, visible, obstacle.get(), at);
    } else if (reader.isShare()) {
      found.add(share.add(dataset, visible, at));
    } else {
      reader
          .athenaRole()
          .ifPresent(
              role -> {
                dataset.entitle().accept(role.entitlements(), visible.includeList());
                found.addAthena(role, dataset.name(), dataset.athenaName(), visible);
              });
      addRedshift(dataset, visible, at);
    }
  }

  private void addRedshift(ReadableTable dataset, VisibleColumns visible, Position at) {
    if (reader.grantees().isEmpty()) {
      return;
    }
    if (!reader.takes(Route.REDSHIFT_EXTERNAL)) {
      checkSessionSchema(dataset, at);
      redshift.addNative(dataset.name());
      return;
    }
    Optional<String> closed = dataset.foreign().flatMap(ForeignTable::notInRedshift);
    String cause = closed.orElse("a cluster reads only buckets in its own region");
    if (closed.isPresent() && redshift.addNative(dataset.name())) {
      found.skip(dataset.name(), "its external table for " + reader.name(), cause);
    } else if (closed.isEmpty()
        && (dataset.region().equals(scope.environment().region())
            || scope.environment().warehouse().orElseThrow().serverless())) {
      redshift.addExternal(dataset, visible);
      redshift.addNative(dataset.name());
    } else if (reader.athenaRole().isPresent()) {
      found.skip(dataset.name(), "access from Redshift for " + reader.name(), cause);
    } else {
      found.refuseUnreachable(dataset.name(), cause, FoundRoutes.USE_ATHENA, at);
    }
  }

  /** Whoever logs in with an IAM role reads such a schema with the rights that Athena needs. */
  private void checkSessionSchema(ReadableTable dataset, Position at) {
    catalog.linkTo(dataset.database()).stream()
        .flatMap(
            link ->
                catalog.schemas().stream()
                    .filter(schema -> schema.database().equals(link.database())))
        .filter(schema -> schema.use() == CatalogSchema.Use.FEDERATED_USERS)
        .forEach(
            schema ->
                scope
                    .problems()
                    .error(
                        "conflicting-keys",
                        at,
                        "the routes of "
                            + reader.name()
                            + " leave out redshift-external, but its role could read "
                            + dataset.name()
                            + " in "
                            + schema.name(),
                        "Add that route, or remove session_schema from the namespace's datasets."));
  }

  /** A native table can hide any column, so it may serve where the lake cannot. */
  private void withoutLake(
      ReadableTable dataset, VisibleColumns visible, String obstacle, Position at) {
    boolean skippedNative =
        scope.environment().warehouse().isEmpty()
            && reader.wantsRedshift()
            && reader.takes(Route.REDSHIFT_TABLE)
            && (reader.athenaRole().isEmpty()
                || scope
                    .specs()
                    .entry(EntryKind.DATASETS, dataset.name())
                    .filter(spec -> spec.has(DatasetSpec.REDSHIFT))
                    .isPresent());
    if (skippedNative || redshift.addNative(dataset.name())) {
      found.skip(dataset.name(), "access to its files for " + reader.name(), obstacle);
      return;
    }
    List<String> remedies =
        new ArrayList<>(
            List.of(
                visible.hidden().equals(List.of(ReadableTable.UNSEEN))
                    ? "Give the dataset unseen_pii: false if its owner adds no personal data, or classes that the reader sees"
                    : Clearance.howToClear(visible.lacking())));
    if (!visible.shown().isEmpty()) {
      if (dataset.hiddenKey(visible).isEmpty()) {
        remedies.add("set governance: lake-formation");
      }
      if (!reader.isShare() && !dataset.database().isNamespace()) {
        remedies.add(
            "let it read a native table with a redshift_role"
                + (reader.takes(Route.REDSHIFT_TABLE) ? "" : " and the route redshift-table"));
      }
    }
    remedies.add("take " + dataset.name() + " off its list");
    found.refuseUnsafe(dataset.name(), obstacle, String.join(", or ", remedies) + ".", at);
  }
}
