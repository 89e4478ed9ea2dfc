package lakewright.records;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lakewright.naming.Names;
import org.jspecify.annotations.Nullable;

/**
 * Parsed JSON, without data binding, which is slow to start. An accessor throws
 * IllegalArgumentException for a value of another kind; a missing object or array is an empty one.
 */
final class JsonValue {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(JsonFactory.Feature.INTERN_FIELD_NAMES).build();

  private final String name;
  private final @Nullable String text;
  private final @Nullable Map<String, JsonValue> members;
  private final @Nullable List<JsonValue> items;

  private JsonValue(
      String name,
      @Nullable String text,
      @Nullable Map<String, JsonValue> members,
      @Nullable List<JsonValue> items) {
    this.name = name;
    this.text = text;
    this.members = members;
    this.items = items;
  }

  static JsonValue parse(byte[] content) throws JsonProcessingException {
    try (JsonParser parser = FACTORY.createParser(content)) {
      parser.nextToken();
      JsonValue value = read("the record", parser);
      if (parser.nextToken() != null) {
        throw new IllegalArgumentException("something follows its end");
      }
      return value;
    } catch (JsonProcessingException syntax) {
      throw syntax;
    } catch (IOException encoding) {
      throw new IllegalArgumentException("it is not UTF-8", encoding);
    }
  }

  boolean isMissing() {
    return text == null && members == null && items == null;
  }

  boolean isText() {
    return text != null;
  }

  JsonValue get(String member) {
    JsonValue value = members().get(member);
    return value != null ? value : new JsonValue(member, null, null, null);
  }

  Map<String, JsonValue> members() {
    return isMissing() ? Map.of() : expect(members, "an object");
  }

  List<JsonValue> items() {
    return isMissing() ? List.of() : expect(items, "a list");
  }

  String text() {
    return expect(text, "text");
  }

  List<String> texts() {
    return items().stream().map(JsonValue::text).toList();
  }

  int number() {
    return Integer.parseInt(text());
  }

  <E extends Enum<E>> E constant(E[] constants) {
    return expect(
        Stream.of(constants)
            .filter(constant -> Names.of(constant).equals(text))
            .findFirst()
            .orElse(null),
        "a known word");
  }

  private <T> T expect(@Nullable T value, String what) {
    if (value == null) {
      throw new IllegalArgumentException(name + " should be " + what);
    }
    return value;
  }

  private static JsonValue read(String name, JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      Map<String, JsonValue> members = new LinkedHashMap<>();
      for (String member = parser.nextFieldName();
          member != null;
          member = parser.nextFieldName()) {
        parser.nextToken();
        members.put(member, read(member, parser));
      }
      return new JsonValue(name, null, members, null);
    }
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      List<JsonValue> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(name, parser));
      }
      return new JsonValue(name, null, null, items);
    }
    return new JsonValue(name, parser.getText(), null, null);
  }
}
