package lakewright.spec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/** Builds the nodes of one file from the parser's events, within limits on depth and expansion. */
final class YamlReader {
  static final int DEEPEST = 50;
  static final int MOST_VALUES = 1_000_000;
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

  private final String file;
  private final String source;
  private final Diagnostics problems;
  private final Parser parser;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long values;
  private int deepest;

  private record Anchored(Node node, long values, int depth) {}

  /** Unwinds the recursion once the problem is reported. */
  private static final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private YamlReader(String file, String source, Diagnostics problems) {
    this.file = file;
    this.source = source;
    this.problems = problems;
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    this.parser = new ParserImpl(new StreamReader(source), options);
  }

  /** The file's documents; empty, with the problem reported, when it is not readable YAML. */
  static Optional<List<Node>> read(String file, String source, Diagnostics problems) {
    YamlReader reader = new YamlReader(file, source, problems);
    try {
      return Optional.of(reader.documents());
    } catch (MarkedYAMLException syntax) {
      reader.reportSyntax(syntax);
    } catch (ReaderException character) {
      problems.error(
          "yaml-syntax",
          Position.of(file),
          String.format(
              Locale.ROOT, "the file holds the control character U+%04X", character.getCodePoint()),
          "Remove it, and save the file as UTF-8.");
    } catch (Refused reported) {
      return Optional.empty();
    }
    return Optional.empty();
  }

  private List<Node> documents() {
    List<Node> documents = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.StreamEnd)) {
      if (parser.getEvent().is(Event.ID.DocumentStart)) {
        documents.add(node(0));
      }
    }
    return documents;
  }

  private Node node(int depth) {
    NodeEvent event = (NodeEvent) parser.getEvent();
    Position at = position(event.getStartMark());
    if (event instanceof AliasEvent) {
      return alias(event.getAnchor(), depth, at);
    }
    long valuesBefore = values;
    int deepestBefore = deepest;
    deepest = depth;
    count(1, depth, at);
    Node node;
    if (event instanceof ScalarEvent scalar) {
      boolean absent = scalar.isPlain() && NULLS.contains(scalar.getValue());
      node = absent ? new Node.Absent(at) : new Node.Scalar(scalar.getValue(), at);
    } else if (event.is(Event.ID.SequenceStart)) {
      node = sequence(depth, at);
    } else {
      node = mapping(depth, ((CollectionStartEvent) event).isFlow(), at);
    }
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), new Anchored(node, values - valuesBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestBefore);
    return node;
  }

  private Node alias(String name, int depth, Position at) {
    Anchored anchored = anchors.get(name);
    if (anchored == null) {
      problems.error(
          "yaml-syntax",
          at,
          "no anchor &" + name + " is complete before this alias",
          "Define the anchor earlier in this file, or put the value in quotes if * is part of it.");
      throw new Refused();
    }
    count(anchored.values(), depth + anchored.depth(), at);
    return anchored.node();
  }

  private void count(long added, int depth, Position at) {
    values += added;
    deepest = Math.max(deepest, depth);
    if (values > MOST_VALUES || depth > DEEPEST) {
      problems.error(
          "spec-too-large",
          at,
          depth > DEEPEST
              ? "values nest more than " + DEEPEST + " deep"
              : "the file holds more than " + MOST_VALUES + " values once its aliases are expanded",
          "Flatten it, or split it into several files.");
      throw new Refused();
    }
  }

  private Node sequence(int depth, Position at) {
    List<Node> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(node(depth + 1));
    }
    parser.getEvent();
    return new Node.Sequence(items, at);
  }

  private Node mapping(int depth, boolean inBraces, Position at) {
    Map<String, Node.Member> members = new LinkedHashMap<>();
    Map<String, Position> written = new HashMap<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      Event keyEvent = parser.peekEvent();
      Text key = key(keyEvent, node(depth + 1));
      Node value = node(depth + 1);
      if (key.value().equals("<<") && keyEvent instanceof ScalarEvent scalar && scalar.isPlain()) {
        merge(value, members);
        continue;
      }
      Position first = written.putIfAbsent(key.value(), key.at());
      if (first == null) {
        members.put(key.value(), new Node.Member(key, value, false));
      } else {
        problems.error(
            "repeated-key",
            key.at(),
            "\"" + key.value() + "\" is already given on line " + first.line(),
            "Keep one of the two, or join their contents.");
      }
    }
    parser.getEvent();
    return new Node.Mapping(members, inBraces, at);
  }

  private Text key(Event event, Node node) {
    if (event instanceof ScalarEvent scalar) {
      return new Text(scalar.getValue(), node.at());
    }
    if (node instanceof Node.Scalar aliased) {
      return new Text(aliased.text(), position(event.getStartMark()));
    }
    problems.error(
        "yaml-syntax",
        node.at(),
        "a key must be plain text",
        "Put text that starts with { or [ in quotes.");
    throw new Refused();
  }

  private void merge(Node merged, Map<String, Node.Member> into) {
    for (Node part : merged instanceof Node.Sequence several ? several.items() : List.of(merged)) {
      if (part instanceof Node.Mapping mapping) {
        mapping.members().forEach(into::putIfAbsent);
      } else {
        problems.error(
            "yaml-syntax",
            part.at(),
            "<< merges only keys and values",
            "Point the alias at an anchor on a mapping.");
      }
    }
  }

  private void reportSyntax(MarkedYAMLException syntax) {
    Position at = position(syntax.getProblemMark());
    String line = source.lines().skip(at.line() - 1L).findFirst().orElse("");
    String context = Objects.requireNonNullElse(syntax.getContext(), "");
    String remedy =
        "Check the indentation, and put a value that holds \": \" or starts with a symbol in quotes.";
    if (line.contains("\t")) {
      remedy = "Use spaces here: YAML does not allow tabs.";
    } else if (source.contains("\n<<<<<<< ") || source.startsWith("<<<<<<< ")) {
      remedy = "The file holds a merge conflict: settle it and remove the markers.";
    } else if (line.startsWith("```")) {
      remedy = "Remove the Markdown fence around the YAML.";
    } else if (source.contains(":\u00a0") || source.contains("\n\u00a0")) {
      remedy =
          "The file has non-breaking spaces, as text copied from a web page does. Replace them with plain ones.";
    } else if (context.contains("flow")) {
      remedy =
          "Inside { } or [ ], put a value with a comma or a brace in quotes, and close every bracket.";
    } else if (context.contains("quoted")) {
      remedy =
          "Close the quote that opens on line "
              + position(syntax.getContextMark()).line()
              + "; inside double quotes, write \\ as \\\\.";
    }
    problems.error("yaml-syntax", at, syntax.getProblem(), remedy);
  }

  private Position position(Mark mark) {
    return new Position(file, mark.getLine() + 1, mark.getColumn() + 1);
  }
}
