package lakewright.access.readers;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lakewright.catalog.AlterableTables;
import lakewright.environment.Scope;
import lakewright.model.Catalog;
import lakewright.model.Environment;
import lakewright.model.Link;
import lakewright.model.Table;
import lakewright.model.View;
import lakewright.schema.Schemas;
import lakewright.support.Index;

/** The entries of one environment as readers see them. All its readers share this. */
final class Readables {
  private final Environment environment;
  private final Schemas schemas;
  private final Catalog catalog;
  private final Set<String> alterable;
  private final Index<View> views;
  private final LinkedTables linked;
  private final Map<String, Optional<ReadableTable>> datasets = new HashMap<>();
  private final Map<Clearance, Sight> sights = new HashMap<>();

  Readables(Scope scope, Schemas schemas, Catalog catalog, Index<View> views, LinkedTables linked) {
    this.environment = scope.environment();
    this.alterable = AlterableTables.of(scope, catalog);
    this.schemas = schemas;
    this.catalog = catalog;
    this.views = views;
    this.linked = linked;
  }

  Optional<ReadableTable> dataset(String entry) {
    return datasets.computeIfAbsent(entry, name -> catalog.dataset(name).map(this::readable));
  }

  Index<View> views() {
    return views;
  }

  Optional<Link> link(String entry) {
    return catalog
        .links()
        .find(Link.catalogName(entry))
        .filter(link -> !link.ours() && link.name().equals(entry));
  }

  /** Empty if the link is read whole. */
  Optional<List<LinkedTables.Reached>> behind(Link link) {
    return linked.byTable(link);
  }

  Sight sightWith(Clearance clearance) {
    return sights.computeIfAbsent(clearance, Sight::new);
  }

  private ReadableTable readable(Table dataset) {
    ReadableTable table =
        ReadableTable.of(dataset, environment, environment.usesLakeFormation(), alterable, schemas);
    // The feeder adds a column, which may be PII, without waiting for this account.
    return catalog.isFed(dataset.name()) ? table.alwaysListed() : table;
  }
}
