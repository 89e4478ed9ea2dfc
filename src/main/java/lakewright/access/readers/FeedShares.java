package lakewright.access.readers;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.access.iam.Entitlements;
import lakewright.catalog.EnvironmentCatalog;
import lakewright.environment.Scope;
import lakewright.model.Catalog;
import lakewright.model.Column;
import lakewright.model.Environment;
import lakewright.model.LakeGrant;
import lakewright.model.LakeTable;
import lakewright.model.ReaderAccess;
import lakewright.model.Share;

/**
 * What an environment shares with those that it feeds. They get whole tables, because their loads
 * need every column, and their own grants then keep the classes.
 *
 * @param grants to their accounts, to pass on
 */
public record FeedShares(List<LakeGrant> grants, List<ReaderAccess> routes) {
  public static FeedShares of(Scope scope, Catalog catalog, List<EnvironmentCatalog> others) {
    Map<List<String>, LakeGrant> grants = new LinkedHashMap<>();
    List<ReaderAccess> routes = new ArrayList<>();
    for (EnvironmentCatalog other : others) {
      Environment fed = other.environment();
      if (!fed.fedBy().equals(Optional.of(scope.environment().name()))) {
        continue;
      }
      Entitlements account = new Entitlements(scope, catalog, false);
      for (LakeTable table : catalog.lakeTables()) {
        if (other.catalog().isFed(table.name())) {
          account.readForJobs(table);
          routes.add(route(fed, table));
        }
      }
      // Named after the account, so that renaming the environment revokes nothing.
      for (LakeGrant grant : account.grantsTo(Share.holderOf(fed.account()), fed.account())) {
        grants.put(
            grant.identity(), grant.to(grant.holder(), grant.principal(), true, grant.byScript()));
      }
    }
    return new FeedShares(List.copyOf(grants.values()), List.copyOf(routes));
  }

  /** With the grants of readers' shares, less those on what an account gets whole. */
  List<LakeGrant> besides(List<LakeGrant> ofShares) {
    Set<List<String>> whole = grants.stream().map(LakeGrant::identity).collect(Collectors.toSet());
    return Stream.concat(
            ofShares.stream().filter(grant -> !whole.contains(grant.identity())), grants.stream())
        .toList();
  }

  private static ReaderAccess route(Environment fed, LakeTable table) {
    return new ReaderAccess(
        ReaderAccess.FED + fed.name(),
        fed.account(),
        List.of(),
        fed.account(),
        table.name(),
        table.shown(),
        ReaderAccess.Route.SHARE,
        "",
        Optional.empty(),
        table.allColumns().stream().map(Column::catalogName).toList(),
        List.of(),
        table.allColumns().stream()
            .flatMap(column -> column.pii().stream())
            .distinct()
            .sorted()
            .toList(),
        new ReaderAccess.Limits(List.of(), List.of()));
  }
}
