package lakewright.spec;

import java.util.ArrayList;
import java.util.List;
import lakewright.diagnostic.Diagnostics;
import org.jspecify.annotations.Nullable;

/** A list. A single value stands for a list of one. */
public final class ListKind<T> extends Kind<List<T>> {
  private final Kind<T> element;

  ListKind(Kind<T> element) {
    this.element = element;
  }

  public Kind<T> element() {
    return element;
  }

  @Override
  public String expectation() {
    return "a list, each " + element.expectation();
  }

  @Override
  @Nullable List<T> read(Node.Member member, Diagnostics problems) {
    List<Node> items =
        member.value() instanceof Node.Sequence sequence
            ? sequence.items()
            : List.of(member.value());
    List<T> values = new ArrayList<>();
    for (Node item : items) {
      T value = element.read(new Node.Member(member.key(), item, member.inherited()), problems);
      if (value != null) {
        values.add(value);
      }
    }
    return values.size() == items.size() ? values : null;
  }
}
