package lakewright.spec;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import lakewright.naming.Names;

/** The kinds of value that keys take. */
public final class Kinds {
  // An editor sees 2026 as a number and "no" as a boolean; we read both as their text.
  private static final List<String> ANY_SCALAR = List.of("string", "number", "boolean");

  public static final Kind<Text> TEXT = scalar("text", Optional::of);

  public static final Kind<Interpolated> INTERPOLATED =
      scalar("text, which may hold ${variables}", text -> Optional.of(new Interpolated(text)));

  public static final Kind<Boolean> BOOLEAN =
      new ScalarKind<>("true or false", List.of("boolean"), List.of(), text -> truth(text.value()));

  public static final Kind<Duration> DURATION =
      scalar("a length of time such as 12h, 7d or 2w", Durations::read);

  private Kinds() {}

  /** Text that the parser must accept; it returns empty otherwise. */
  public static <T> Kind<T> scalar(String expectation, Function<Text, Optional<T>> parser) {
    return new ScalarKind<>(expectation, ANY_SCALAR, List.of(), parser);
  }

  public static Kind<Integer> integer(int least, int most) {
    return new ScalarKind<>(
        "a whole number from " + least + " to " + most,
        List.of("integer"),
        List.of(),
        text ->
            Optional.of(text.value())
                .filter(digits -> digits.matches("\\d{1,9}"))
                .map(Integer::valueOf)
                .filter(number -> number >= least && number <= most));
  }

  /** One of an enum's constants, whatever the case and whether with hyphens or underscores. */
  public static <E extends Enum<E>> Kind<E> choice(E[] constants) {
    Map<String, E> byName = new LinkedHashMap<>();
    for (E constant : constants) {
      byName.put(Names.of(constant), constant);
    }
    return new ScalarKind<>(
        "one of " + String.join(", ", byName.keySet()),
        List.of("string"),
        List.copyOf(byName.keySet()),
        text -> Optional.ofNullable(byName.get(Names.hyphenated(text.value()).replace(' ', '-'))));
  }

  public static <T> Kind<List<T>> listOf(Kind<T> element) {
    return new ListKind<>(element);
  }

  public static <T> Kind<Map<String, T>> mapOf(Kind<T> element) {
    return new MapKind<>(element);
  }

  /** The meaning of a word that people use for true or false, if it is one. */
  public static Optional<Boolean> truth(String word) {
    return switch (Names.fold(word)) {
      case "true", "yes", "on" -> Optional.of(true);
      case "false", "no", "off" -> Optional.of(false);
      default -> Optional.empty();
    };
  }
}
