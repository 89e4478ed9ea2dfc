package lakewright.reference;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lakewright.naming.Names;
import lakewright.render.Json;
import lakewright.spec.DatasetSpec;
import lakewright.spec.EntryKind;
import lakewright.spec.Key;
import lakewright.spec.Kind;
import lakewright.spec.ListKind;
import lakewright.spec.MapKind;
import lakewright.spec.ProjectSpec;
import lakewright.spec.ScalarKind;
import lakewright.spec.Shape;

/** The JSON Schema of a spec file, in draft 7, which editors know best. */
public final class JsonSchema {
  public static final String FILE = "lakewright.schema.json";

  private final Map<String, Object> definitions = new TreeMap<>();

  private JsonSchema() {}

  public static String text() {
    return Json.write(new JsonSchema().document());
  }

  private Map<String, Object> document() {
    Map<String, Object> sections = properties(ProjectSpec.SHAPE, false);
    sections.put(
        "defaults",
        Json.object(
            "description", Sections.DEFAULTS, "allOf", List.of(of(DatasetSpec.SHAPE, true))));
    for (EntryKind kind : EntryKind.values()) {
      Map<String, Object> section = Json.object("description", Sections.describe(kind));
      section.putAll(named(kind.shape(), kind == EntryKind.DATASETS));
      sections.put(Names.of(kind), section);
    }
    return Json.start()
        .with("$schema", "http://json-schema.org/draft-07/schema#")
        .with("title", "Lakewright spec")
        .with("type", List.of("object", "null"))
        .with("properties", sections)
        .with("patternProperties", Json.object("^x-", Json.object("description", Sections.ANCHORS)))
        .with("additionalProperties", false)
        .with("definitions", definitions)
        .end();
  }

  /**
   * @param inherits whether a file's defaults may supply what is required, as they do for datasets
   */
  private Map<String, Object> of(Kind<?> kind, boolean inherits) {
    if (kind instanceof Shape shape) {
      return reference(shape, inherits);
    }
    if (kind instanceof MapKind<?> map) {
      return named(map.element(), inherits);
    }
    if (kind instanceof ListKind<?> list) {
      Map<String, Object> element = of(list.element(), inherits);
      return Json.object("anyOf", List.of(Json.object("type", "array", "items", element), element));
    }
    ScalarKind<?> scalar = (ScalarKind<?>) kind;
    return scalar.choices().isEmpty()
        ? Json.object("type", scalar.jsonTypes())
        : Json.object("enum", scalar.choices());
  }

  private Map<String, Object> named(Kind<?> element, boolean inherits) {
    return Json.object(
        "type", List.of("object", "null"), "additionalProperties", of(element, inherits));
  }

  private Map<String, Object> reference(Shape shape, boolean inherits) {
    List<String> required = shape.keys().stream().filter(Key::isRequired).map(Key::name).toList();
    boolean relaxed = inherits && !required.isEmpty();
    String name = Sections.id(shape) + (relaxed ? "-after-defaults" : "");
    if (!definitions.containsKey(name)) {
      boolean mayBeEmpty = relaxed || required.isEmpty();
      definitions.put(
          name,
          Json.start()
              .with("title", Sections.heading(shape))
              .with("type", mayBeEmpty ? List.of("object", "null") : "object")
              .with("properties", properties(shape, inherits))
              .with("required", Json.unlessEmpty(mayBeEmpty ? List.of() : required))
              .with("additionalProperties", false)
              .end());
    }
    return Json.object("$ref", "#/definitions/" + name);
  }

  private Map<String, Object> properties(Shape shape, boolean inherits) {
    Map<String, Object> properties = new LinkedHashMap<>();
    for (Key<?> key : shape.keys()) {
      Map<String, Object> property =
          Json.object("description", key.description(), "default", Sections.fallback(key));
      Map<String, Object> value = of(key.kind(), inherits);
      if (key.kind() instanceof Shape) {
        // True gives a part with every default, and false withdraws it.
        value = Json.object("anyOf", List.of(value, Json.object("type", "boolean")));
      }
      property.putAll(value);
      if (!key.isRequired()) {
        allowNothing(property);
      }
      properties.put(key.name(), property);
    }
    return properties;
  }

  /** An optional key with nothing after it counts as left out, and withdraws a default. */
  private static void allowNothing(Map<String, Object> property) {
    Map.<String, List<?>>of(
            "type", List.of("null"),
            "enum", Collections.singletonList(null),
            "anyOf", List.of(Json.object("type", "null")))
        .forEach(
            (keyword, nothing) -> {
              if (property.get(keyword) instanceof List<?> given
                  && !given.equals(List.of("object", "null"))) {
                List<Object> wider = new ArrayList<>(given);
                wider.addAll(nothing);
                property.put(keyword, wider);
              }
            });
  }
}
