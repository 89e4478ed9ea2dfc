package lakewright.drafting;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import lakewright.model.Deployment;
import lakewright.model.LakeTable;
import lakewright.model.S3Pattern;
import lakewright.model.S3Url;
import lakewright.model.Table;

/** The datasets that one environment has in ordinary buckets, found by their folders. */
final class DeclaredFolders {
  final Deployment deployment;
  private final List<Table> tables;

  /** Positions in {@link #tables}. */
  private final NavigableMap<String, List<Integer>> byUrl = new TreeMap<>();

  DeclaredFolders(Deployment deployment) {
    this.deployment = deployment;
    this.tables = deployment.catalog().inBuckets();
    for (int position = 0; position < tables.size(); position++) {
      Table table = tables.get(position);
      for (S3Url folder :
          Stream.concat(table.folder().stream(), readBy(table).stream().map(S3Pattern::folder))
              .distinct()
              .toList()) {
        byUrl.computeIfAbsent(folder.toString(), unused -> new ArrayList<>()).add(position);
      }
    }
  }

  static List<S3Pattern> readBy(Table table) {
    return table.match(
        LakeTable::folders,
        iceberg -> List.of(S3Pattern.all(iceberg.folder().orElseThrow())),
        inRedshift -> List.of());
  }

  /** Those with a folder at, above or below one of the places, in the catalog's order. */
  List<Table> near(List<S3Url> places) {
    Set<Integer> positions = new TreeSet<>();
    for (S3Url place : places) {
      String url = place.toString();
      byUrl.subMap(url, url + Character.MAX_VALUE).values().forEach(positions::addAll);
      for (int slash = url.indexOf('/'); slash >= 0; slash = url.indexOf('/', slash + 1)) {
        positions.addAll(byUrl.getOrDefault(url.substring(0, slash + 1), List.of()));
      }
    }
    return positions.stream().map(tables::get).toList();
  }
}
