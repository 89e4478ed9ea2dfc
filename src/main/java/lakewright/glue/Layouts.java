package lakewright.glue;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import lakewright.model.Partitioning;

/** Tells how a table's partitions lie in its folder, as "dt={dt}/". */
public final class Layouts {
  private Layouts() {}

  /** Takes some partitions of a GetPartitions reply. Empty unless they all follow one pattern. */
  public static String of(GlueTable table, List<JsonNode> partitions) throws UnreadableTable {
    if (partitions.isEmpty()) {
      return Partitioning.hiveStyle(table.partitionKeys().keySet());
    }
    for (JsonNode partition : partitions) {
      if (!folder(partition).startsWith(table.location())) {
        throw new UnreadableTable(
            "it has partitions outside its location",
            "Rights go by the location. Have its owner set that to a folder above the partitions.");
      }
    }
    List<String> layouts = partitions.stream().map(each -> of(table, each)).distinct().toList();
    return layouts.size() == 1 ? layouts.get(0) : "";
  }

  private static String of(GlueTable table, JsonNode partition) {
    List<String> keys = List.copyOf(table.partitionKeys().keySet());
    String[] levels = folder(partition).substring(table.location().length()).split("/", -1);
    if (levels.length != keys.size() + 1) {
      return "";
    }
    StringBuilder layout = new StringBuilder();
    for (int i = 0; i < keys.size(); i++) {
      String named = levels[i].substring(0, levels[i].indexOf('=') + 1);
      String value = levels[i].substring(named.length());
      // Writers escape some characters in the name of a key=value folder.
      boolean escaped = !named.isEmpty() && value.contains("%");
      if (!escaped && !value.equals(partition.path("Values").path(i).asText())) {
        return "";
      }
      layout.append(named).append('{').append(keys.get(i)).append("}/");
    }
    return layout.toString();
  }

  private static String folder(JsonNode partition) {
    return GlueEntry.folder(partition.at("/StorageDescriptor/Location").asText(""));
  }
}
