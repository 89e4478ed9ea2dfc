package lakewright.jobs.load;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lakewright.model.Column;
import lakewright.model.LakeTable;
import lakewright.model.NativeColumn;
import lakewright.model.NativeTable;
import lakewright.model.TableLayout;
import lakewright.naming.ColumnNames;
import lakewright.naming.Names;
import lakewright.types.DataType;
import lakewright.types.RedshiftType;

/** The tables that a load keeps for itself, beside its target. */
final class Companions {
  private static final int FINGERPRINT_BYTES = 64;

  private Companions() {}

  static NativeTable progress(NativeTable target) {
    return companion(
        target,
        NativeTable.Holds.PROGRESS,
        List.of(
            column(
                target,
                "fingerprint",
                DataType.Primitive.STRING,
                RedshiftType.of(RedshiftType.Kind.VARCHAR, FINGERPRINT_BYTES)),
            column(
                target,
                "open_day",
                DataType.Primitive.DATE,
                RedshiftType.of(RedshiftType.Kind.DATE))),
        "How far the load of the table beside it has read. Loads lock it to take turns.");
  }

  /** Without an order of rows there is no older one to keep out. */
  static Optional<NativeTable> deletedKeys(
      LakeTable source, NativeTable target, List<NativeColumn> key, List<NativeColumn> latestBy) {
    if (latestBy.isEmpty()) {
      return Optional.empty();
    }
    Map<String, NativeColumn> kept = new LinkedHashMap<>();
    Stream.concat(key.stream(), latestBy.stream())
        .forEach(column -> kept.putIfAbsent(column.name(), column));
    // Nullable, as keys that were deleted before the table had these columns have no partition.
    for (NativeColumn time : target.holding(source.partitioning().timeKeys())) {
      kept.putIfAbsent(
          time.name(),
          new NativeColumn(time.name(), time.type(), false, time.encoding(), time.source()));
    }
    return Optional.of(
        companion(
            target,
            NativeTable.Holds.DELETED,
            List.copyOf(kept.values()),
            "The keys deleted from "
                + target.table()
                + ", kept so that an older row cannot bring one back."));
  }

  private static NativeTable companion(
      NativeTable target, NativeTable.Holds holds, List<NativeColumn> columns, String comment) {
    return new NativeTable(
        target.origin(),
        target.schema(),
        Names.shorten(target.table() + "__" + Names.of(holds), ColumnNames.REDSHIFT_BYTES, '_'),
        columns,
        TableLayout.AUTOMATIC,
        target.owner(),
        comment,
        holds);
  }

  private static NativeColumn column(
      NativeTable target, String name, DataType type, RedshiftType stored) {
    Column column = Column.own(name, type, stored.size(), target.origin().at());
    return new NativeColumn(name, stored, false, Optional.empty(), column);
  }
}
