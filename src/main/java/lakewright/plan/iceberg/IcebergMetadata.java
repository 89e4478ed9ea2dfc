package lakewright.plan.iceberg;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lakewright.model.Column;
import lakewright.model.IcebergTable;
import lakewright.naming.Names;
import lakewright.render.Json;
import lakewright.types.DataType;
import lakewright.types.IcebergTypes;

/** The schema, partition spec and sort order of a table, as the CreateTable API takes them. */
final class IcebergMetadata {
  private static final int FIRST_PARTITION_ID = 1000;

  private final IcebergTable table;

  /** Columns are numbered first, and their nested parts after them. */
  private int lastId;

  private IcebergMetadata(IcebergTable table) {
    this.table = table;
    this.lastId = table.columns().size();
  }

  static Map<String, Object> of(IcebergTable table) {
    IcebergMetadata metadata = new IcebergMetadata(table);
    return Json.object(
        "schemaV2", Json.object("type", "struct", "fields", metadata.columns()),
        "partitionSpec",
            Json.unlessEmpty(metadata.partitions()).map(fields -> Json.object("fields", fields)),
        "writeOrder",
            Json.unlessEmpty(metadata.order())
                .map(fields -> Json.object("orderId", 1, "fields", fields)),
        "properties",
            Json.unlessEmpty(table.comment()).map(comment -> Json.object("comment", comment)));
  }

  private List<Object> columns() {
    List<Object> fields = new ArrayList<>();
    for (Column column : table.columns()) {
      fields.add(
          Json.object(
              "id",
              fields.size() + 1,
              "name",
              column.catalogName(),
              "type",
              type(column.stored()),
              "required",
              column.notNull(),
              "doc",
              Json.unlessEmpty(column.comment())));
    }
    return fields;
  }

  /** Nested types pass through the API as Iceberg's own JSON, whose keys have hyphens. */
  private Object type(DataType type) {
    if (type instanceof DataType.ListOf list) {
      return Json.object(
          "type",
          "list",
          "element-id",
          nextId(),
          "element",
          type(list.element()),
          "element-required",
          false);
    }
    if (type instanceof DataType.MapOf map) {
      return Json.object(
          "type",
          "map",
          "key-id",
          nextId(),
          "key",
          type(map.key()),
          "value-id",
          nextId(),
          "value",
          type(map.value()),
          "value-required",
          false);
    }
    if (type instanceof DataType.Struct struct) {
      List<Object> fields = new ArrayList<>();
      for (DataType.Field field : struct.fields()) {
        fields.add(
            Json.object(
                "id",
                nextId(),
                "name",
                Names.fold(field.name()),
                "type",
                type(field.type()),
                "required",
                false));
      }
      return Json.object("type", "struct", "fields", fields);
    }
    return IcebergTypes.of(type).requireType();
  }

  private List<Object> partitions() {
    List<Object> fields = new ArrayList<>();
    for (IcebergTable.PartitionField field : table.partitionFields()) {
      String number = field.transform().takesNumber() ? "[" + field.number() + "]" : "";
      fields.add(
          Json.object(
              "sourceId",
              idOf(field.column()),
              "transform",
              Names.of(field.transform()) + number,
              "name",
              field.name(),
              "fieldId",
              FIRST_PARTITION_ID + fields.size()));
    }
    return fields;
  }

  private List<Map<String, Object>> order() {
    return table.sortFields().stream()
        .map(
            field ->
                Json.object(
                    "sourceId",
                    idOf(field.column()),
                    "transform",
                    "identity",
                    "direction",
                    field.descending() ? "desc" : "asc",
                    "nullOrder",
                    field.nullsFirst() ? "nulls-first" : "nulls-last"))
        .toList();
  }

  private int idOf(Column column) {
    return table.columns().indexOf(column) + 1;
  }

  private int nextId() {
    return ++lastId;
  }
}
