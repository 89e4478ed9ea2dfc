package lakewright.records;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import lakewright.model.Encoding;
import lakewright.model.FileFormat;
import lakewright.model.Load;
import lakewright.model.RedshiftGrant;
import lakewright.model.TableLayout;
import lakewright.model.history.State;
import lakewright.naming.Names;
import lakewright.sample.Sample;
import lakewright.types.DataType;
import lakewright.types.RedshiftType;
import lakewright.types.TypeText;
import org.jspecify.annotations.Nullable;

/**
 * Binds the JSON of records to Java records. What cannot be bound is an {@link
 * IllegalArgumentException}. Jackson's own binding is not used, because starting it would take a
 * quarter of a small run.
 */
final class Binding {
  // By the names of a Java record and its component, since annotations are slow to read.
  private static final Set<String> ALWAYS_WRITTEN =
      Set.of("FactsJson.arrangement", "FactsJson.columns", "FolderJson.key");
  private static final Set<String> NULL_WHEN_LEFT_OUT =
      Set.of("Column.encode", "FilesJson.columns", "ObjectJson.load");

  private static final Map<Type, Shape> SHAPES = new ConcurrentHashMap<>();

  static {
    word(String.class, "", text -> text, text -> text);
    word(Integer.class, null, number -> number, Integer::valueOf);
    // Within a state, numbers and flags are strings too.
    SHAPES.put(
        int.class,
        new Shape.Word<>(Integer.class, Optional.of(0), String::valueOf, Integer::valueOf));
    SHAPES.put(
        boolean.class,
        new Shape.Word<>(Boolean.class, Optional.of(false), String::valueOf, Boolean::valueOf));
    word(RedshiftType.class, null, RedshiftType::toString, RedshiftType::parse);
    word(DataType.class, null, TypeText::write, TypeText::read);
    word(Encoding.class, null, Enum::name, Encoding::valueOf);
    word(RedshiftGrant.Kind.class, null, Enum::name, RedshiftGrant.Kind::valueOf);
    word(TableLayout.Style.class, TableLayout.Style.AUTO, Enum::name, TableLayout.Style::valueOf);
    word(State.Status.class, State.Status.IN_USE, Names::of, spelled(State.Status.values()));
    word(FileFormat.class, null, Names::of, spelled(FileFormat.values()));
    word(Load.Mode.class, null, Names::of, spelled(Load.Mode.values()));
    word(Sample.Layout.class, null, Names::of, spelled(Sample.Layout.values()));
    word(Sample.Trait.class, null, Names::of, spelled(Sample.Trait.values()));
  }

  private Binding() {}

  /** A Java record as maps, lists and strings. */
  static Map<String, Object> tree(Object record) {
    return ((RecordShape) shape(record.getClass())).members(record);
  }

  static <T> T bind(Map<?, ?> tree, Class<T> type) {
    return type.cast(shape(type).read(tree, "the record"));
  }

  /** A member with the usual value is left out. Where that is null, every value is written. */
  private static <T> void word(
      Class<T> type, @Nullable T usual, Function<T, Object> write, Function<String, T> read) {
    SHAPES.put(type, new Shape.Word<>(type, Optional.ofNullable(usual), write, read));
  }

  private static Shape shape(Type type) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      if (generic.getRawType() == List.class) {
        return new Shape.ListOf(shape(arguments[0]));
      }
      return arguments[1] == Object.class ? new Shape.Tree() : new Shape.MapOf(shape(arguments[1]));
    }
    Shape shape = SHAPES.get(type);
    if (shape == null) {
      shape =
          new RecordShape(
              (Class<?>) type, Binding::shape, component -> isIn(ALWAYS_WRITTEN, component));
      SHAPES.put(type, shape);
    }
    return shape;
  }

  private static Shape shape(RecordComponent component) {
    Shape shape = shape(component.getGenericType());
    return isIn(NULL_WHEN_LEFT_OUT, component) ? new Shape.OrNull(shape) : shape;
  }

  private static boolean isIn(Set<String> components, RecordComponent component) {
    return components.contains(
        component.getDeclaringRecord().getSimpleName() + "." + component.getName());
  }

  private static <E extends Enum<E>> Function<String, E> spelled(E[] constants) {
    return word ->
        Stream.of(constants)
            .filter(constant -> Names.of(constant).equals(word))
            .findFirst()
            .orElseThrow(IllegalArgumentException::new);
  }
}
