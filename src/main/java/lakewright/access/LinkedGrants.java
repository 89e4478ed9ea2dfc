package lakewright.access;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import lakewright.model.Access;
import lakewright.model.Catalog;
import lakewright.model.CatalogDatabase;
import lakewright.model.Environment;
import lakewright.model.LakeGrant;

/** Finds what Terraform grants on an environment's Iceberg tables, which apply must leave alone. */
public final class LinkedGrants {
  private record Target(String region, CatalogDatabase database, String table) {}

  private final Set<Target> icebergTables;

  public LinkedGrants(Environment owner, Catalog catalog) {
    icebergTables =
        catalog.icebergTables().stream()
            .map(table -> new Target(owner.region(), table.namespace(), table.table()))
            .collect(Collectors.toSet());
  }

  public List<LakeGrant> madeBy(Environment grantor, Catalog catalog, Access access) {
    if (icebergTables.isEmpty()) {
      return List.of();
    }
    Map<CatalogDatabase, String> regions = catalog.linkedRegions();
    return access.lakeGrants().stream()
        .filter(grant -> !grant.byScript())
        .filter(
            grant -> {
              String region = regions.getOrDefault(grant.database(), grantor.region());
              return icebergTables.contains(new Target(region, grant.database(), grant.table()));
            })
        .toList();
  }
}
