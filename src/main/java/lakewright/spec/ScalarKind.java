package lakewright.spec;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import lakewright.diagnostic.Diagnostics;
import org.jspecify.annotations.Nullable;

/** A kind whose value is a single piece of text. */
public final class ScalarKind<T> extends Kind<T> {
  private final String expectation;
  private final List<String> jsonTypes;
  private final List<String> choices;
  private final Function<Text, Optional<T>> parser;

  ScalarKind(
      String expectation,
      List<String> jsonTypes,
      List<String> choices,
      Function<Text, Optional<T>> parser) {
    this.expectation = expectation;
    this.jsonTypes = jsonTypes;
    this.choices = choices;
    this.parser = parser;
  }

  @Override
  public String expectation() {
    return expectation;
  }

  /** The JSON Schema types that an editor may take a valid value for. */
  public List<String> jsonTypes() {
    return jsonTypes;
  }

  /** The only values allowed, or none when the kind is open. */
  public List<String> choices() {
    return choices;
  }

  @Override
  @Nullable T read(Node.Member member, Diagnostics problems) {
    Optional<T> value =
        member.value() instanceof Node.Scalar scalar
            ? parser.apply(new Text(scalar.text(), scalar.at()))
            : Optional.empty();
    if (value.isEmpty()) {
      reportMismatch(member, problems);
    }
    return value.orElse(null);
  }
}
