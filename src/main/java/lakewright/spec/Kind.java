package lakewright.spec;

import lakewright.diagnostic.Diagnostics;
import org.jspecify.annotations.Nullable;

/** A kind of value that a key takes. The implementations tell tools how to describe it. */
public abstract class Kind<T> {
  Kind() {}

  /** The value, or null once a problem is reported. */
  abstract @Nullable T read(Node.Member member, Diagnostics problems);

  /** What the user should write, as in "expected a whole number". */
  public abstract String expectation();

  /** Whether a key with nothing after it counts as given, as for an entry with no settings. */
  boolean acceptsNothing() {
    return false;
  }

  final void reportMismatch(Node.Member member, Diagnostics problems) {
    Node found = member.value();
    String shown =
        found instanceof Node.Scalar scalar
            ? "\"" + scalar.text() + "\""
            : found instanceof Node.Sequence
                ? "a list"
                : found instanceof Node.Mapping ? "keys and values" : "nothing";
    boolean unquoted = this instanceof ScalarKind && !(found instanceof Node.Scalar);
    problems.error(
        "invalid-value",
        found.at(),
        member.key().value() + " cannot be " + shown,
        "Write "
            + expectation()
            + (unquoted ? ", in quotes if it holds a brace, a bracket or \": \"." : "."));
  }
}
