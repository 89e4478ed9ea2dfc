package lakewright.types;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import lakewright.naming.Names;
import lakewright.types.DataType.Conflict;
import lakewright.types.DataType.Decimal;
import lakewright.types.DataType.Field;
import lakewright.types.DataType.ListOf;
import lakewright.types.DataType.MapOf;
import lakewright.types.DataType.Primitive;
import lakewright.types.DataType.Struct;

/** What the engines' mappings share: the walk through nested types, and what none can read. */
abstract class Engine {
  static final int MOST_DIGITS = 38;

  /** The verdict on a type that is not nested, and that at least one engine reads. */
  abstract Verdict leaf(DataType type);

  String listKeyword() {
    return "array";
  }

  /** Whether the catalog spells nested types out, which restricts field names and map keys. */
  boolean spellsNestedTypes() {
    return true;
  }

  /** The verdict on a whole column, with the setting that settles an unsupported one. */
  final Verdict column(DataType type) {
    Verdict verdict = judge(type);
    return verdict.isSupported()
        ? verdict
        : new Verdict(verdict.fit(), null, verdict.note(), Settings.settling(type, this));
  }

  Verdict judge(DataType type) {
    if (type instanceof ListOf list) {
      if (list.bare() && spellsNestedTypes()) {
        return Verdict.unsupported(
            "a repeated field that is not marked as a list may read as null, with no error");
      }
      Verdict element = judge(list.element());
      return element.isSupported()
          ? Verdict.whole(listKeyword() + "<" + element.type() + ">", List.of(element))
          : element;
    }
    if (type instanceof MapOf map) {
      return map(map);
    }
    if (type instanceof Struct struct) {
      return struct(struct);
    }
    if (type instanceof Conflict conflict) {
      return Verdict.unsupported(conflict.explain());
    }
    if (type instanceof Decimal decimal && decimal.precision() > MOST_DIGITS) {
      return Verdict.unsupported("it has " + decimal.precision() + " digits, and 38 is the most");
    }
    if (type == Primitive.NULL) {
      return Verdict.unsupported(
          "the files hold only nulls there, so it has no type until their writer gives it one");
    }
    if (type == Primitive.UINT64) {
      return Verdict.unsupported("unsigned 64-bit values from 2^63 up would read as negative");
    }
    if (type == Primitive.INTERVAL || type == Primitive.VARIANT) {
      return Verdict.unsupported("no type is known to read a Parquet " + type);
    }
    return leaf(type);
  }

  private Verdict map(MapOf map) {
    if (map.key().isNested() && spellsNestedTypes()) {
      return Verdict.unsupported("the keys of a map cannot be nested");
    }
    List<Verdict> parts = List.of(judge(map.key()), judge(map.value()));
    for (Verdict part : parts) {
      if (!part.isSupported()) {
        return part;
      }
    }
    return Verdict.whole("map<" + parts.get(0).type() + "," + parts.get(1).type() + ">", parts);
  }

  private Verdict struct(Struct struct) {
    if (struct.fields().isEmpty()) {
      return Verdict.unsupported("a struct needs at least one field");
    }
    Map<String, String> folded = new HashMap<>();
    List<Verdict> parts = new ArrayList<>();
    List<String> members = new ArrayList<>();
    for (Field field : struct.fields()) {
      String name = field.name();
      if (spellsNestedTypes()) {
        if (!Names.isPlain(name)) {
          return Verdict.unsupported(
              "Glue cannot spell the field name \"" + name + "\", only a-z, 0-9 and _");
        }
        name = name.toLowerCase(Locale.ROOT);
      }
      String twin = folded.put(name, field.name());
      if (twin != null) {
        return Verdict.unsupported(
            "the fields \"" + twin + "\" and \"" + field.name() + "\" would have one name");
      }
      Verdict part = judge(field.type()).inField(field.name());
      if (!part.isSupported()) {
        return part;
      }
      parts.add(part);
      members.add(name + ":" + part.type());
    }
    return Verdict.whole("struct<" + String.join(",", members) + ">", parts);
  }

  static String digits(Decimal decimal) {
    return "(" + decimal.precision() + "," + decimal.scale() + ")";
  }

  static Verdict widened(String type) {
    return Verdict.converted(type, "it takes the next wider type, which holds every value");
  }

  static Verdict signIgnored() {
    return Verdict.unsupported(
        "unsigned 32-bit values from 2^31 up may read as negative, so declare it bigint only if they stay below that");
  }

  static Verdict rawCount(String type, DataType.Unit unit, String since) {
    String counted = unit == DataType.Unit.NANOS ? "nanoseconds" : "microseconds";
    return Verdict.converted(type, "it is a plain count of " + counted + " since " + since);
  }
}
