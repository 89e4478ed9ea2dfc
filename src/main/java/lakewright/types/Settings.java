package lakewright.types;

import java.util.Optional;
import lakewright.naming.Names;
import lakewright.types.DataType.Conflict;
import lakewright.types.DataType.Field;
import lakewright.types.DataType.ListOf;
import lakewright.types.DataType.MapOf;
import lakewright.types.DataType.Primitive;
import lakewright.types.DataType.Struct;
import lakewright.types.DataType.Timestamp;
import lakewright.types.DataType.Unit;

/** Finds the line of spec that settles an unsupported column, and tries it before offering it. */
final class Settings {
  private static final int LONGEST_OFFERED = 80;

  private Settings() {}

  static String settling(DataType type, Engine engine) {
    String spelled = AthenaTypes.ENGINE.judge(candidate(type)).type();
    if (spelled == null || spelled.length() > LONGEST_OFFERED) {
      return Verdict.SKIP;
    }
    Optional<TypeOverride> tried =
        TypeParser.parse(spelled).map(wanted -> TypeOverride.check(type, wanted));
    if (tried.isEmpty()
        || tried.get().refusal() != null
        || !engine.judge(tried.get().read()).isSupported()
        || !engine.judge(tried.get().stored()).isSupported()) {
      return Verdict.SKIP;
    }
    return "type: " + (Names.isPlain(spelled) ? spelled : "\"" + spelled + "\"");
  }

  private static DataType candidate(DataType type) {
    // A column of nulls is offered no type, as its files would still fail to read as one.
    if (type instanceof Conflict) {
      return Primitive.STRING;
    }
    if (type == Primitive.UINT32 || (type instanceof Timestamp at && at.unit() == Unit.NANOS)) {
      return Primitive.INT64;
    }
    if (type instanceof ListOf list) {
      return new ListOf(candidate(list.element()));
    }
    if (type instanceof MapOf map) {
      return new MapOf(candidate(map.key()), candidate(map.value()));
    }
    if (type instanceof Struct struct) {
      return new Struct(
          struct.fields().stream()
              .map(field -> new Field(field.name(), candidate(field.type())))
              .toList());
    }
    return type;
  }
}
