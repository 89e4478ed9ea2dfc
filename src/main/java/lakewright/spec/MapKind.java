package lakewright.spec;

import java.util.LinkedHashMap;
import java.util.Map;
import lakewright.diagnostic.Diagnostics;
import org.jspecify.annotations.Nullable;

/** Values under names of the user's choosing, in the order written. */
public final class MapKind<T> extends Kind<Map<String, T>> {
  private final Kind<T> element;

  MapKind(Kind<T> element) {
    this.element = element;
  }

  public Kind<T> element() {
    return element;
  }

  @Override
  public String expectation() {
    return "names, each with " + element.expectation();
  }

  @Override
  @Nullable Map<String, T> read(Node.Member member, Diagnostics problems) {
    if (!(member.value() instanceof Node.Mapping mapping)) {
      reportMismatch(member, problems);
      return null;
    }
    Map<String, T> values = new LinkedHashMap<>();
    for (Node.Member named : mapping.members().values()) {
      T value = element.read(named, problems);
      if (value != null) {
        values.put(named.key().value(), value);
      }
    }
    return values.size() == mapping.members().size() ? values : null;
  }
}
