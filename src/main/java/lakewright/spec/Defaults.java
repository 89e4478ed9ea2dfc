package lakewright.spec;

import java.util.LinkedHashMap;
import java.util.Map;

/** Applies a file's {@code defaults:} to a dataset. */
final class Defaults {
  private Defaults() {}

  /** Mappings are merged key by key; anything else that the dataset says wins whole. */
  static Node under(Node own, Node defaults) {
    if (!(defaults instanceof Node.Mapping inherited)
        || own instanceof Node.Scalar
        || own instanceof Node.Sequence) {
      return own;
    }
    Map<String, Node.Member> members = new LinkedHashMap<>();
    if (own instanceof Node.Mapping mapping) {
      members.putAll(mapping.members());
    }
    for (Node.Member fallback : inherited.members().values()) {
      Node.Member given = members.get(fallback.key().value());
      members.put(
          fallback.key().value(),
          given == null
              ? new Node.Member(fallback.key(), marked(fallback.value()), true)
              : new Node.Member(given.key(), under(given.value(), fallback.value()), false));
    }
    boolean inBraces =
        own instanceof Node.Mapping mapping ? mapping.inBraces() : inherited.inBraces();
    return new Node.Mapping(members, inBraces, own.at());
  }

  private static Node marked(Node node) {
    return node instanceof Node.Mapping ? under(new Node.Absent(node.at()), node) : node;
  }
}
