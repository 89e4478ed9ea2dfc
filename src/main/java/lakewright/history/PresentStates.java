package lakewright.history;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import lakewright.model.Column;
import lakewright.model.ExternalSchema;
import lakewright.model.IcebergTable;
import lakewright.model.LakeTable;
import lakewright.model.NativeColumn;
import lakewright.model.NativeTable;
import lakewright.model.S3Url;
import lakewright.model.TableLayout;
import lakewright.model.View;
import lakewright.model.history.Hashes;
import lakewright.model.history.IcebergTableState;
import lakewright.model.history.NativeTableState;
import lakewright.model.history.State;
import lakewright.model.history.State.Status;

/** Describes what the specs ask for as the states that records store. */
final class PresentStates {
  private PresentStates() {}

  static State.GlueTable of(LakeTable table, boolean imported) {
    String columns = table.partitioning().isEmpty() ? "" : checksum(table);
    return new State.GlueTable(
        table.database(),
        table.table(),
        table.location().toString(),
        columns,
        imported,
        Status.IN_USE);
  }

  /** Of its columns' names and types. Records hold it, so it cannot change. */
  static String checksum(LakeTable table) {
    StringBuilder columns = new StringBuilder();
    for (List<LakeTable.CatalogColumn> part : List.of(table.columns(), table.partitionColumns())) {
      for (LakeTable.CatalogColumn column : part) {
        columns.append(column.name()).append('\n').append(column.type()).append('\n');
      }
    }
    byte[] bytes = columns.toString().getBytes(StandardCharsets.UTF_8);
    long both = 0;
    for (Checksum checksum : List.of(new CRC32(), new CRC32C())) {
      checksum.update(bytes);
      both = (both << Integer.SIZE) | checksum.getValue();
    }
    return HexFormat.of().toHexDigits(both);
  }

  static NativeTableState of(NativeTable table, List<NativeColumn> key) {
    Set<String> keyNames = key.stream().map(NativeColumn::name).collect(Collectors.toSet());
    TableLayout layout = table.layout();
    Map<String, NativeTableState.Column> columns = new LinkedHashMap<>();
    for (NativeColumn column : table.columns()) {
      String source = column.source().catalogName();
      columns.put(
          source,
          new NativeTableState.Column(
              column.type(),
              column.name().equals(source) ? "" : column.name(),
              column.notNull(),
              column.encoding().orElse(null),
              keyNames.contains(column.name()),
              layout.distKey().equals(column.name()),
              layout.sortKey().indexOf(column.name()) + 1,
              column.source().comment()));
    }
    return new NativeTableState(
        table.schema(),
        table.table(),
        layout.style(),
        table.owner(),
        table.comment(),
        Status.IN_USE,
        columns);
  }

  static IcebergTableState of(IcebergTable table) {
    Map<String, IcebergTableState.Column> columns = new LinkedHashMap<>();
    for (Column column : table.columns()) {
      columns.put(
          column.catalogName(),
          new IcebergTableState.Column(column.stored(), column.notNull(), column.comment()));
    }
    return new IcebergTableState(
        table.namespace().tableBucket(),
        table.namespace().name(),
        table.table(),
        table.location().map(S3Url::toString).orElse(""),
        String.join(", ", table.partitionBy()),
        String.join(", ", table.sortBy()),
        Status.IN_USE,
        columns);
  }

  static State.ExternalSchema of(ExternalSchema schema) {
    return new State.ExternalSchema(
        schema.name(), schema.database(), schema.roleArn(), schema.catalogId(), Status.IN_USE);
  }

  /** Takes a fingerprint of each source, because a view is built anew when one of them changes. */
  static State.View of(View view, List<String> sources, int depth) {
    TableLayout layout = view.layout();
    String definition =
        Hashes.of(
            List.of(
                view.query(),
                view.columns(),
                view.refreshedByPipeline(),
                layout.style().name(),
                layout.distKey(),
                layout.sortKey(),
                sources));
    return new State.View(
        view.schema(), view.view(), view.materialized(), depth, definition, Status.IN_USE);
  }
}
