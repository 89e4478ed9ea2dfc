package lakewright.cli;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import lakewright.access.AccessStage;
import lakewright.access.LinkedGrants;
import lakewright.access.RolePlacement;
import lakewright.access.readers.LinkedTables;
import lakewright.catalog.CatalogStage;
import lakewright.catalog.EnvironmentCatalog;
import lakewright.catalog.Feed;
import lakewright.diagnostic.Diagnostics;
import lakewright.environment.EnvironmentResolver;
import lakewright.environment.Scope;
import lakewright.jobs.JobsStage;
import lakewright.jobs.view.QueryFiles;
import lakewright.model.Access;
import lakewright.model.Catalog;
import lakewright.model.Jobs;
import lakewright.model.LakeGrant;
import lakewright.model.Remembered;
import lakewright.schema.Schemas;
import lakewright.spec.EntryKind;
import lakewright.spec.Specs;

/** What the stages that need no history have decided for one environment. */
record Stages(Scope scope, Catalog catalog, Jobs jobs, Access access) {

  /** Access in one environment must know the tables that the jobs of all others keep. */
  private record WithJobs(Scope scope, Catalog catalog, Jobs jobs) {
    EnvironmentCatalog seenByOthers() {
      return new EnvironmentCatalog(scope, catalog, jobs.deletedKeys());
    }
  }

  /** One for each environment. Takes, for one of them, what the records remember. */
  static List<Stages> resolve(
      Specs specs, Schemas schemas, Function<Scope, Remembered> remembered, Diagnostics problems) {
    List<Scope> scopes =
        specs.entries(EntryKind.ENVIRONMENTS).stream()
            .flatMap(
                entry ->
                    specs
                        .project()
                        .flatMap(
                            project ->
                                EnvironmentResolver.resolve(
                                    specs, project, entry, problems.about(entry.name())))
                        .stream())
            .toList();
    List<EnvironmentCatalog> catalogs = catalogs(scopes, schemas);
    QueryFiles queries = new QueryFiles(specs, problems);
    List<WithJobs> all = new ArrayList<>();
    for (EnvironmentCatalog own : catalogs) {
      Catalog catalog = own.linkedTo(without(own.scope(), catalogs));
      all.add(
          new WithJobs(
              own.scope(), catalog, JobsStage.resolve(own.scope(), schemas, catalog, queries)));
    }
    List<EnvironmentCatalog> complete = all.stream().map(WithJobs::seenByOthers).toList();
    List<Stages> resolved = new ArrayList<>();
    for (WithJobs own : all) {
      Scope scope = own.scope();
      Catalog catalog = own.catalog();
      Jobs unrouted = own.jobs();
      List<EnvironmentCatalog> others = without(scope, complete);
      Remembered past = remembered.apply(scope);
      RolePlacement placement =
          new RolePlacement(
              scope,
              catalog,
              unrouted,
              new LinkedTables(scope.environment(), schemas, others),
              past);
      Jobs jobs = placement.route(unrouted);
      resolved.add(
          new Stages(
              scope,
              catalog,
              jobs,
              AccessStage.resolve(scope, schemas, catalog, jobs, others, placement, past)));
    }
    return resolved;
  }

  List<LakeGrant> linkedGrants(List<Stages> all) {
    LinkedGrants here = new LinkedGrants(scope.environment(), catalog);
    return all.stream()
        .flatMap(each -> here.madeBy(each.scope.environment(), each.catalog, each.access).stream())
        .toList();
  }

  private static List<EnvironmentCatalog> without(Scope own, List<EnvironmentCatalog> all) {
    return all.stream()
        .filter(other -> !other.environment().name().equals(own.environment().name()))
        .toList();
  }

  /** By name. An environment that is fed needs the catalog of its feeder first. */
  private static List<EnvironmentCatalog> catalogs(List<Scope> scopes, Schemas schemas) {
    List<EnvironmentCatalog> unfed =
        scopes.stream()
            .filter(scope -> scope.environment().fedBy().isEmpty())
            .map(
                scope ->
                    new EnvironmentCatalog(scope, CatalogStage.resolve(scope, schemas, Feed.NONE)))
            .toList();
    Stream<EnvironmentCatalog> fed =
        scopes.stream()
            .filter(scope -> scope.environment().fedBy().isPresent())
            .map(
                scope ->
                    new EnvironmentCatalog(
                        scope, CatalogStage.resolve(scope, schemas, Feed.of(scope, unfed))));
    return Stream.concat(unfed.stream(), fed)
        .sorted(Comparator.comparing(each -> each.environment().name()))
        .toList();
  }
}
