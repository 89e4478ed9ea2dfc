package lakewright.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import lakewright.naming.Names;

/**
 * How a table's files are arranged in folders.
 *
 * @param layout the folders below the location, with "{key}" for each value, as "dt={dt}/"
 */
public record Partitioning(List<PartitionKey> keys, String layout) {
  public static final Partitioning NONE = new Partitioning(List.of(), "");
  private static final String YEAR_TO_HOUR = "yMdH";

  /** The layout with a key=value folder for each key. */
  public static String hiveStyle(Collection<String> keys) {
    return keys.stream()
        .map(key -> key + "={" + Names.fold(key) + "}/")
        .collect(Collectors.joining());
  }

  public boolean isEmpty() {
    return keys.isEmpty();
  }

  public boolean isProjected() {
    return !keys.isEmpty() && keys.stream().allMatch(key -> key.projection().isPresent());
  }

  /** Whether every folder is named key=value, with the key as the catalog spells it. */
  public boolean isHiveStyle() {
    return layout.equals(hiveStyle(names()));
  }

  /** The folder of the partition that has the given values. */
  public String folder(Function<PartitionKey, String> value) {
    StringBuilder folder = new StringBuilder();
    int done = 0;
    for (int open = layout.indexOf('{'); open >= 0; open = layout.indexOf('{', done)) {
      int close = layout.indexOf('}', open);
      String name = layout.substring(open + 1, close);
      folder.append(layout, done, open).append(value.apply(find(name).orElseThrow()));
      done = close + 1;
    }
    return folder.append(layout, done, layout.length()).toString();
  }

  public List<String> names() {
    return keys.stream().map(PartitionKey::name).toList();
  }

  public Optional<PartitionKey> find(String name) {
    return keys.stream().filter(key -> key.name().equals(name)).findFirst();
  }

  public boolean has(String name) {
    return find(name).isPresent();
  }

  /**
   * The keys that together tell a partition's time, from the year down; none if there is no year.
   */
  public List<PartitionKey> timeKeys() {
    List<PartitionKey> chain = new ArrayList<>();
    String fields = "";
    for (PartitionKey key : keys) {
      if (!key.format().isEmpty() && YEAR_TO_HOUR.startsWith(fields + key.timeFields())) {
        fields += key.timeFields();
        chain.add(key);
      }
    }
    return chain;
  }
}
