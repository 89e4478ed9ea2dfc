package lakewright.access.readers;

import java.util.HashMap;
import java.util.Map;
import lakewright.model.Column;
import lakewright.model.NativeColumn;
import lakewright.model.NativeTable;

/** What the readers of one clearance see of an environment's tables, worked out once for all. */
final class Sight {
  private final Clearance clearance;
  private final Map<String, VisibleColumns> inLake = new HashMap<>();
  private final Map<String, VisibleColumns> inRedshift = new HashMap<>();

  Sight(Clearance clearance) {
    this.clearance = clearance;
  }

  VisibleColumns of(ReadableTable table) {
    return inLake.computeIfAbsent(
        table.name(),
        unused -> clearance.filter(table.columns(), Column::catalogName, each -> each));
  }

  VisibleColumns of(NativeTable table) {
    return inRedshift.computeIfAbsent(
        table.name(),
        unused -> clearance.filter(table.columns(), NativeColumn::name, NativeColumn::source));
  }
}
