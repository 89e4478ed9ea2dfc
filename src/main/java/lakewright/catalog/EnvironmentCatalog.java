package lakewright.catalog;

import java.util.List;
import java.util.stream.Stream;
import lakewright.environment.Scope;
import lakewright.model.Catalog;
import lakewright.model.CatalogDatabase;
import lakewright.model.Environment;
import lakewright.model.IcebergTable;
import lakewright.model.LakeTable;
import lakewright.model.Link;
import lakewright.model.Table;
import lakewright.support.Index;

/**
 * An environment's catalog, as the project's other environments see it through their links.
 *
 * @param deletedKeys the tables that its merges keep; none until its jobs are decided
 */
public record EnvironmentCatalog(Scope scope, Catalog catalog, List<IcebergTable> deletedKeys) {
  public EnvironmentCatalog(Scope scope, Catalog catalog) {
    this(scope, catalog, List.of());
  }

  /** Its tables that have folders, those of deleted keys included. */
  public List<Table> inBuckets() {
    return Stream.concat(
            catalog.inBuckets().stream(), Catalog.inBuckets(List.of(), deletedKeys).stream())
        .toList();
  }

  public Environment environment() {
    return scope.environment();
  }

  /** The catalog in which each link knows the tables that the others have in its target. */
  public Catalog linkedTo(List<EnvironmentCatalog> others) {
    catalog.links().stream()
        .filter(link -> !link.ours())
        .forEach(link -> others.forEach(other -> checkNotPrivate(link, other)));
    List<Link> links =
        catalog.links().stream()
            .map(
                link ->
                    link.ours()
                        ? link
                        : link.showing(
                            others.stream()
                                .flatMap(other -> other.shownBy(link, environment()).stream())
                                .toList()))
            .toList();
    return catalog.withLinks(Index.sorted(links, Link::database));
  }

  /** Those tables show whole lines and rows of others' tables, and have no classes. */
  private void checkNotPrivate(Link link, EnvironmentCatalog owner) {
    if (owner.catalog.lakeTables().stream()
        .filter(LakeTable::isForeign)
        .flatMap(table -> table.ownTables().stream())
        .anyMatch(
            table ->
                link.target().equals(CatalogDatabase.of(owner.environment(), table.database())))) {
      scope
          .problems()
          .error(
              "forbidden-table",
              link.origin().at(),
              link.target().name()
                  + " holds the private tables of "
                  + owner.environment().name()
                  + "'s jobs",
              "Link to the database of the datasets themselves.");
    }
  }

  /** Its tables that a link of another environment shows. */
  public List<Table> shownBy(Link link, Environment linking) {
    if (!isInRegionOf(link, linking)) {
      return List.of();
    }
    return Stream.<Table>concat(
            catalog.lakeTables().stream()
                .filter(
                    table ->
                        link.target().equals(CatalogDatabase.of(environment(), table.database()))),
            catalog.tablesIn(link.target()).stream())
        .toList();
  }

  public boolean isInRegionOf(Link link, Environment linking) {
    return link.region().orElse(linking.region()).equals(environment().region());
  }
}
