package lakewright.render;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and writes trees of maps, collections, strings, whole numbers and booleans. */
public final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .build();
  private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");
  private static final DefaultPrettyPrinter LAYOUT =
      new DefaultPrettyPrinter(
              Separators.createDefaultInstance()
                  .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                  .withObjectEmptySeparator("")
                  .withArrayEmptySeparator(""))
          .withObjectIndenter(INDENT)
          .withArrayIndenter(INDENT);

  private static final DefaultPrettyPrinter ON_ONE_LINE =
      new DefaultPrettyPrinter(
              Separators.createDefaultInstance()
                  .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                  .withObjectEntrySpacing(Separators.Spacing.AFTER)
                  .withArrayValueSpacing(Separators.Spacing.AFTER)
                  .withObjectEmptySeparator("")
                  .withArrayEmptySeparator(""))
          .withObjectIndenter(null)
          .withArrayIndenter(null);

  private record OneLine(Object tree) {}

  private Json() {}

  /** A value that a file keeps on one line, so that a long list of them stays easy to review. */
  public static Object oneLine(Object tree) {
    return new OneLine(tree);
  }

  /** A mutable, ordered object under construction. An empty Optional is left out. */
  public static final class Members {
    private final Map<String, Object> object = new LinkedHashMap<>();

    private Members() {}

    public Members with(String key, @Nullable Object value) {
      if (value instanceof Optional<?> optional) {
        return optional.isEmpty() ? this : with(key, optional.get());
      }
      object.put(key, value);
      return this;
    }

    public Map<String, Object> end() {
      return object;
    }
  }

  public static Members start() {
    return new Members();
  }

  /** A small object, from alternating keys and values. */
  public static Map<String, Object> object(@Nullable Object... keysAndValues) {
    Members members = start();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      members.with((String) Objects.requireNonNull(keysAndValues[i]), keysAndValues[i + 1]);
    }
    return members.end();
  }

  /** For a member that is left out when it would be an empty string, map or collection. */
  public static <T> Optional<T> unlessEmpty(T value) {
    boolean empty =
        "".equals(value)
            || (value instanceof Collection<?> items && items.isEmpty())
            || (value instanceof Map<?, ?> members && members.isEmpty());
    return empty ? Optional.empty() : Optional.of(value);
  }

  /** A file: indented, with a final line break. */
  public static byte[] file(Object tree) {
    ByteArrayBuilder bytes = serialise(tree, LAYOUT);
    bytes.append('\n');
    return bytes.toByteArray();
  }

  /** The text of a {@link #file}. */
  public static String write(Object tree) {
    return new String(file(tree), StandardCharsets.UTF_8);
  }

  public static String minified(Object tree) {
    return text(tree, null);
  }

  /** The one value that a file holds, or null if it holds none. */
  public static @Nullable Object read(byte[] content) throws IOException {
    try (JsonParser in = FACTORY.createParser(content)) {
      Object tree = in.nextToken() == null ? null : readValue(in);
      if (in.nextToken() != null) {
        throw new JsonParseException(in, "more follows the value");
      }
      return tree;
    }
  }

  private static @Nullable Object readValue(JsonParser in) throws IOException {
    if (in.isExpectedStartObjectToken()) {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
        in.nextToken();
        members.put(name, readValue(in));
      }
      return members;
    }
    if (in.isExpectedStartArrayToken()) {
      List<@Nullable Object> items = new ArrayList<>();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        items.add(readValue(in));
      }
      return items;
    }
    return switch (in.currentToken()) {
      case VALUE_STRING -> in.getText();
      case VALUE_NULL -> null;
      case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
      default -> in.getNumberValue();
    };
  }

  private static String text(Object tree, @Nullable DefaultPrettyPrinter layout) {
    return new String(serialise(tree, layout).toByteArray(), StandardCharsets.UTF_8);
  }

  private static ByteArrayBuilder serialise(Object tree, @Nullable DefaultPrettyPrinter layout) {
    ByteArrayBuilder bytes = new ByteArrayBuilder();
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      if (layout != null) {
        out.setPrettyPrinter(layout.createInstance());
      }
      writeValue(out, tree);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes;
  }

  private static void writeValue(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof OneLine line) {
      out.writeRawValue(text(line.tree, ON_ONE_LINE));
    } else if (value instanceof Map<?, ?> members) {
      out.writeStartObject();
      for (Map.Entry<?, ?> member : members.entrySet()) {
        out.writeFieldName((String) member.getKey());
        writeValue(out, member.getValue());
      }
      out.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        writeValue(out, item);
      }
      out.writeEndArray();
    } else {
      out.writeObject(value);
    }
  }
}
