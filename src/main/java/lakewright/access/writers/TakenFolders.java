package lakewright.access.writers;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.catalog.EnvironmentCatalog;
import lakewright.environment.Scope;
import lakewright.model.Catalog;
import lakewright.model.Link;
import lakewright.model.ReaderResults;
import lakewright.model.S3Url;
import lakewright.model.Table;

/**
 * The folders, besides those of the environment's datasets, that a writer must not reach. Whoever
 * reads one must not reach the writer's either, as failed records hold what the dataset does.
 */
final class TakenFolders {
  private record Taken(S3Url url, String owner) {}

  private final List<Taken> taken = new ArrayList<>();

  /**
   * Takes the environment's tables that have folders, and the others, which may use the same
   * buckets.
   */
  TakenFolders(
      Scope scope,
      Catalog catalog,
      List<Table> inBuckets,
      List<EnvironmentCatalog> others,
      List<ReaderResults> results) {
    scope.environment().athena().results().ifPresent(url -> take(url, "Athena's results"));
    results.forEach(each -> take(each.folder(), each.shown()));
    for (Link link : catalog.links()) {
      link.locations().forEach(url -> take(url, "link \"" + link.name() + "\""));
    }
    Set<List<?>> own = inBuckets.stream().map(TakenFolders::place).collect(Collectors.toSet());
    for (EnvironmentCatalog other : others) {
      for (Table table : other.inBuckets()) {
        if (!own.contains(place(table))) {
          take(
              table.folder().orElseThrow(),
              "dataset \"" + table.name() + "\" in " + other.environment().name());
        }
      }
    }
  }

  void add(S3Url folder, String writer) {
    take(folder, owner(writer));
  }

  /** Each as "URL of OWNER", but for the writer's own. */
  Stream<String> overlapping(S3Url folder, String writer) {
    return taken.stream()
        .filter(other -> other.url().overlaps(folder) && !other.owner().equals(owner(writer)))
        .map(other -> other.url() + " of " + other.owner());
  }

  private static List<?> place(Table table) {
    return List.of(table.name(), table.folder());
  }

  private void take(S3Url url, String owner) {
    taken.add(new Taken(url, owner));
  }

  private static String owner(String writer) {
    return "the writer " + writer;
  }
}
