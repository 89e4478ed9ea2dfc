package lakewright.inspect;

import java.util.List;
import lakewright.render.Json;

/** An inspection for scripts. */
public final class InspectionJson {
  private InspectionJson() {}

  public static String write(Inspection inspection) {
    List<?> columns = inspection.columns().stream().map(InspectionJson::column).toList();
    List<?> partitions =
        inspection.partitions().stream().map(level -> Json.object("name", level.key())).toList();
    return Json.write(
        Json.object(
            "columns",
            columns,
            "partitions",
            partitions,
            "notes",
            Json.unlessEmpty(inspection.notes())));
  }

  private static Object column(Inspection.Column column) {
    return Json.object(
        "name", column.name(),
        "athena", column.athena(),
        "redshift", column.redshift(),
        "iceberg", column.iceberg(),
        "notes", column.notes());
  }
}
