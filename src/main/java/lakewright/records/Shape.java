package lakewright.records;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How the values of one Java type look in a record's JSON. A member that cannot be read is an
 * {@link IllegalArgumentException} that names it.
 */
interface Shape {
  /** As maps, lists and strings. */
  Object write(Object value);

  Object read(@Nullable Object tree, String member);

  /** Whether a member with this value is left out. */
  boolean isUsual(Object value);

  /** The value of a member that is left out. */
  @Nullable Object usual(String member);

  static Map<?, ?> members(@Nullable Object tree, String member) {
    if (tree instanceof Map<?, ?> members) {
      return members;
    }
    throw new IllegalArgumentException(member + " should be an object");
  }

  /** One JSON string. */
  final class Word<T> implements Shape {
    private final Class<T> type;
    private final Optional<T> usual;
    private final Function<T, Object> write;
    private final Function<String, T> read;

    // A few dozen words, mostly types, stand for all columns.
    private final Map<String, T> values = new ConcurrentHashMap<>();
    private final Map<T, Object> words = new ConcurrentHashMap<>();

    Word(Class<T> type, Optional<T> usual, Function<T, Object> write, Function<String, T> read) {
      this.type = type;
      this.usual = usual;
      this.write = write;
      this.read = read;
    }

    @Override
    public Object write(Object value) {
      return type == String.class ? value : words.computeIfAbsent(type.cast(value), write);
    }

    @Override
    public Object read(@Nullable Object tree, String member) {
      if (tree == null || tree instanceof Map || tree instanceof List) {
        throw new IllegalArgumentException(member + " should be text");
      }
      try {
        return type == String.class
            ? tree.toString()
            : values.computeIfAbsent(tree.toString(), read);
      } catch (IllegalArgumentException unknown) {
        throw new IllegalArgumentException(member + " cannot be " + tree, unknown);
      }
    }

    @Override
    public boolean isUsual(Object value) {
      return value.equals(usual.orElse(null));
    }

    @Override
    public Object usual(String member) {
      return usual.orElseThrow(() -> new IllegalArgumentException(member + " cannot be left out"));
    }
  }

  /** A value that may be null. */
  record OrNull(Shape present) implements Shape {
    @Override
    public Object write(Object value) {
      return present.write(value);
    }

    @Override
    public Object read(@Nullable Object tree, String member) {
      return present.read(tree, member);
    }

    @Override
    public boolean isUsual(Object value) {
      return present.isUsual(value);
    }

    @Override
    public @Nullable Object usual(String member) {
      return null;
    }
  }

  record ListOf(Shape item) implements Shape {
    @Override
    public Object write(Object value) {
      List<Object> tree = new ArrayList<>();
      for (Object each : (Collection<?>) value) {
        tree.add(item.write(each));
      }
      return tree;
    }

    @Override
    public Object read(@Nullable Object tree, String member) {
      if (!(tree instanceof List<?> items)) {
        throw new IllegalArgumentException(member + " should be a list");
      }
      List<Object> value = new ArrayList<>(items.size());
      for (Object each : items) {
        value.add(item.read(each, member));
      }
      return value;
    }

    @Override
    public boolean isUsual(Object value) {
      return ((Collection<?>) value).isEmpty();
    }

    @Override
    public Object usual(String member) {
      return List.of();
    }
  }

  /** An object whose keys are names, in their order. */
  record MapOf(Shape item) implements Shape {
    @Override
    public Object write(Object value) {
      Map<?, ?> items = (Map<?, ?>) value;
      Map<Object, Object> tree = new LinkedHashMap<>(2 * items.size());
      items.forEach((name, each) -> tree.put(name, item.write(each)));
      return tree;
    }

    @Override
    public Object read(@Nullable Object tree, String member) {
      Map<?, ?> items = members(tree, member);
      Map<Object, Object> value = new LinkedHashMap<>(2 * items.size());
      items.forEach((name, each) -> value.put(name, item.read(each, (String) name)));
      return value;
    }

    @Override
    public boolean isUsual(Object value) {
      return ((Map<?, ?>) value).isEmpty();
    }

    @Override
    public Object usual(String member) {
      return Map.of();
    }
  }

  /** An object that stays JSON. It is never left out. */
  record Tree() implements Shape {
    @Override
    public Object write(Object value) {
      return value;
    }

    @Override
    public Object read(@Nullable Object tree, String member) {
      return members(tree, member);
    }

    @Override
    public boolean isUsual(Object value) {
      return false;
    }

    @Override
    public Object usual(String member) {
      return members(null, member);
    }
  }
}
