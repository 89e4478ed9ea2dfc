package lakewright.records;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A Java record as a JSON object. A member has its component's name in snake case, and is left out
 * when it has its usual value. A column that has only a type is written as that type, so that it
 * takes one line.
 */
final class RecordShape implements Shape {
  private static final String TYPE = "type";

  private record Member(String name, Method accessor, Shape shape, boolean alwaysWritten) {}

  private final List<Member> members = new ArrayList<>();
  private final Constructor<?> constructor;

  // Most columns have only a type, and a few dozen types stand for all.
  private final Map<String, Object> plainColumns = new ConcurrentHashMap<>();
  private final Map<Object, String> typesOfPlainColumns = new ConcurrentHashMap<>();

  RecordShape(
      Class<?> type,
      Function<RecordComponent, Shape> shapes,
      Predicate<RecordComponent> alwaysWritten) {
    List<Class<?>> parameters = new ArrayList<>();
    try {
      for (RecordComponent component : type.getRecordComponents()) {
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        members.add(
            new Member(
                snakeCase(component.getName()),
                accessor,
                shapes.apply(component),
                alwaysWritten.test(component)));
        parameters.add(component.getType());
      }
      constructor = type.getDeclaredConstructor(parameters.toArray(Class<?>[]::new));
      constructor.setAccessible(true);
    } catch (ReflectiveOperationException bug) {
      throw new IllegalStateException(bug);
    }
  }

  @Override
  public Object write(Object value) {
    String known = isColumn() ? typesOfPlainColumns.get(value) : null;
    if (known != null) {
      return known;
    }
    Map<String, Object> tree = members(value);
    if (tree.size() == 1 && tree.get(TYPE) instanceof String type) {
      typesOfPlainColumns.put(value, type);
      return type;
    }
    return tree;
  }

  private boolean isColumn() {
    return members.get(0).name.equals(TYPE);
  }

  Map<String, Object> members(Object value) {
    Map<String, Object> tree = new LinkedHashMap<>();
    try {
      for (Member member : members) {
        Object part = member.accessor.invoke(value);
        if (part != null && (member.alwaysWritten || !member.shape.isUsual(part))) {
          tree.put(member.name, member.shape.write(part));
        }
      }
    } catch (ReflectiveOperationException bug) {
      throw new IllegalStateException(bug);
    }
    return tree;
  }

  @Override
  public Object read(@Nullable Object tree, String member) {
    return tree instanceof String word && isColumn()
        ? plainColumns.computeIfAbsent(word, type -> construct(Map.of(TYPE, type)))
        : construct(Shape.members(tree, member));
  }

  private Object construct(Map<?, ?> tree) {
    @Nullable Object[] arguments = new Object[members.size()];
    for (int i = 0; i < arguments.length; i++) {
      Member member = members.get(i);
      Object part = tree.get(member.name);
      arguments[i] =
          part == null ? member.shape.usual(member.name) : member.shape.read(part, member.name);
    }
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException bug) {
      throw new IllegalStateException(bug);
    }
  }

  @Override
  public boolean isUsual(Object value) {
    return false;
  }

  @Override
  public @Nullable Object usual(String member) {
    return null;
  }

  private static String snakeCase(String name) {
    StringBuilder snake = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      snake.append(Character.isUpperCase(c) ? "_" : "").append(Character.toLowerCase(c));
    }
    return snake.toString();
  }
}
