package lakewright.spec;

import java.util.List;
import java.util.Map;
import lakewright.diagnostic.Position;

/** YAML with aliases and merge keys expanded. Scalars keep their source text. */
sealed interface Node {
  Position at();

  /** A key with nothing after it, or "null". */
  record Absent(Position at) implements Node {}

  record Scalar(String text, Position at) implements Node {}

  record Sequence(List<Node> items, Position at) implements Node {}

  record Mapping(Map<String, Member> members, boolean inBraces, Position at) implements Node {}

  /**
   * A key and its value.
   *
   * @param inherited whether it came from the file's defaults
   */
  record Member(Text key, Node value, boolean inherited) {}
}
