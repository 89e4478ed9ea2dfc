package lakewright.plan.redshift;

import static lakewright.render.Dialect.REDSHIFT;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lakewright.model.Column;
import lakewright.model.Load;
import lakewright.naming.Names;
import lakewright.render.Json;
import lakewright.types.DataType;

/**
 * An external table hands over a nested value as JSON, or as NULL when that is over 65,535 bytes.
 * Only strings and collections make a value so long, so a load counts those before and after.
 */
final class NestedWitnesses {
  private NestedWitnesses() {}

  /** Each is a path to count, from the alias "f", in the files and in the stage. */
  static List<Map<String, Object>> of(List<Load.Input> inputs) {
    List<Map<String, Object>> witnesses = new ArrayList<>();
    for (Load.Input input : inputs) {
      Column column = input.target().source();
      if (input.conversion() == Load.Conversion.SERIALIZED) {
        String staged = "f." + REDSHIFT.name(input.target().name());
        collect(column.type(), "f." + REDSHIFT.name(column.catalogName()), staged, witnesses);
        if (!column.formerName().isEmpty()) {
          collect(
              column.type(),
              "f." + REDSHIFT.name(Names.fold(column.formerName())),
              staged,
              witnesses);
        }
      }
    }
    return witnesses;
  }

  private static void collect(
      DataType type, String inFiles, String staged, List<Map<String, Object>> witnesses) {
    if (type instanceof DataType.Struct struct) {
      for (DataType.Field field : struct.fields()) {
        String step = "." + REDSHIFT.name(Names.fold(field.name()));
        collect(field.type(), inFiles + step, staged + step, witnesses);
      }
    } else if (type.isNested() || type.isText()) {
      String kind = type instanceof DataType.ListOf ? "list" : type.isText() ? "text" : "map";
      witnesses.add(Json.object("kind", kind, "inFiles", inFiles, "staged", staged));
    }
  }
}
