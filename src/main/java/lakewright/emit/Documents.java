package lakewright.emit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Prepares a policy document for Terraform. */
public final class Documents {
  private Documents() {}

  /** A copy in which each text has become what the function makes of it, such as a reference. */
  public static Object mapTexts(Object tree, Function<String, Object> replace) {
    if (tree instanceof Map<?, ?> members) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      members.forEach((key, value) -> copy.put(key, mapTexts(value, replace)));
      return copy;
    }
    if (tree instanceof List<?> items) {
      return items.stream().map(item -> mapTexts(item, replace)).toList();
    }
    return tree instanceof String text ? replace.apply(text) : tree;
  }
}
