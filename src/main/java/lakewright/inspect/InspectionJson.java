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
        Json.start()
            .with("columns", columns)
            .with("partitions", partitions)
            .with("notes", Json.unlessEmpty(inspection.notes()))
            .end());
  }

  private static Object column(Inspection.Column column) {
    return Json.start()
        .with("name", column.name())
        .with("athena", column.athena())
        .with("redshift", column.redshift())
        .with("iceberg", column.iceberg())
        .with("notes", column.notes())
        .end();
  }
}
