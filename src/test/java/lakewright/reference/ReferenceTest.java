package lakewright.reference;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.naming.Names;
import lakewright.render.Markdown;
import lakewright.spec.DatasetSpec;
import lakewright.spec.EntryKind;
import lakewright.spec.EntrySpec;
import lakewright.spec.Key;
import lakewright.spec.Kind;
import lakewright.spec.ListKind;
import lakewright.spec.MapKind;
import lakewright.spec.ProjectSpec;
import lakewright.spec.ScalarKind;
import lakewright.spec.Shape;
import lakewright.testing.Approved;
import lakewright.testing.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The schema and the reference page come from the parser's own declarations. */
class ReferenceTest {
  private static final Path PAGE = Path.of("docs/spec.md");
  private static final String MARKER = "<!-- ReferenceTest writes the rest of this page. -->\n";
  private static final List<Key<?>> COMMON = List.of(EntrySpec.ENVIRONMENTS, EntrySpec.ACCEPT);

  @Test
  void theCommittedSchemaIsWhatTheCommandPrints() throws IOException {
    Approved.verifyFile(Path.of("docs", JsonSchema.FILE), Project.command("schema").out());
  }

  @Test
  void thePageListsEveryKey() throws IOException {
    StringBuilder text = new StringBuilder();
    text.append("\n## Sections\n\n| Section | Holds | Meaning |\n|---|---|---|\n");
    for (EntryKind kind : EntryKind.values()) {
      text.append(
          "| `%s` | names, each with %s | %s |\n"
              .formatted(Names.of(kind), value(kind.shape()), Sections.describe(kind)));
    }
    text.append(
        "| `defaults` | %s | %s |\n".formatted(value(DatasetSpec.SHAPE), Sections.DEFAULTS));
    text.append("| `x-...` | anything | %s |\n".formatted(Sections.ANCHORS));
    text.append(
        table(
            "Keys of every entry",
            "Every entry takes these, except that an environment has no `environments`. The project takes `accept` too.\n\n",
            COMMON.stream()));
    for (Shape shape : shapes()) {
      text.append(
          table(
              Sections.heading(shape),
              "",
              shape.keys().stream().filter(key -> !COMMON.contains(key))));
    }

    Approved.verifyRest(PAGE, MARKER, text.toString());
  }

  @Test
  void eachShapeHasANameOfItsOwnAndEachKeyASentence() {
    assertThat(shapes()).extracting(Sections::id).doesNotHaveDuplicates();
    assertThat(shapes())
        .flatExtracting(Shape::keys)
        .extracting(Key::description)
        .allMatch(text -> text.endsWith("."));
  }

  @Test
  void theParserKnowsTheSectionsThatTheSchemaOffers(@TempDir Path folder) {
    Set<String> offered =
        JsonSchema.text()
            .lines()
            .takeWhile(line -> !line.contains("patternProperties"))
            .filter(line -> line.matches(" {4}\"\\w+\": \\{"))
            .map(line -> line.replaceAll("\\W", ""))
            .collect(Collectors.toSet());
    String sections =
        offered.stream()
            .filter(name -> !Project.PROJECT_FILE.contains(name + ":"))
            .map(name -> name + ":\n")
            .collect(Collectors.joining());

    Project.Result result = new Project(folder).withSpec(sections).run("validate");

    assertThat(offered).hasSize(EntryKind.values().length + ProjectSpec.SHAPE.keys().size() + 1);
    assertThat(result.err()).isEmpty();
  }

  @Test
  void everyEntryHasTheKeysThatThePageListsOnce() {
    assertThat(EnumSet.complementOf(EnumSet.of(EntryKind.ENVIRONMENTS)))
        .allSatisfy(kind -> assertThat(kind.shape().keys()).containsAll(COMMON));
  }

  private static String table(String heading, String introduction, Stream<Key<?>> keys) {
    return "\n## %s\n\n%s| Key | Value | Default | Meaning |\n|---|---|---|---|\n%s"
        .formatted(
            heading, introduction, keys.map(ReferenceTest::row).collect(Collectors.joining()));
  }

  private static String row(Key<?> key) {
    String fallback =
        key.isRequired()
            ? "required"
            : Sections.fallback(key).map(given -> Markdown.code(given.toString())).orElse("");
    return "| `%s` | %s | %s | %s |\n"
        .formatted(key.name(), value(key.kind()), fallback, prose(key.description()));
  }

  private static List<Shape> shapes() {
    List<Shape> shapes = new ArrayList<>();
    Stream.concat(Stream.of(ProjectSpec.SHAPE), Stream.of(EntryKind.values()).map(EntryKind::shape))
        .forEach(shape -> gather(shape, shapes));
    return shapes;
  }

  private static void gather(Kind<?> kind, List<Shape> shapes) {
    if (kind instanceof Shape shape && !shapes.contains(shape)) {
      shapes.add(shape);
      shape.keys().forEach(key -> gather(key.kind(), shapes));
    }
    element(kind).ifPresent(element -> gather(element, shapes));
  }

  private static Optional<Kind<?>> element(Kind<?> kind) {
    if (kind instanceof ListKind<?> list) {
      return Optional.of(list.element());
    }
    return kind instanceof MapKind<?> map ? Optional.of(map.element()) : Optional.empty();
  }

  private static String value(Kind<?> kind) {
    if (kind instanceof Shape shape) {
      return "[%s](#%s)".formatted(shape.title(), Sections.id(shape));
    }
    if (kind instanceof ScalarKind<?> scalar) {
      return scalar.choices().isEmpty()
          ? prose(
              scalar
                  .expectation()
                  .replace("text, which may hold ${variables}", "text with variables")
                  .replaceFirst(", or use the newer.*", ""))
          : Markdown.codes(scalar.choices());
    }
    return (kind instanceof ListKind ? "a list of " : "names, each with ")
        + value(element(kind).orElseThrow());
  }

  /** An underscore inside a word means nothing to Markdown, and the page is read as text too. */
  private static String prose(String text) {
    return Markdown.text(text).replaceAll("(?<=\\w)\\\\_(?=\\w)", "_");
  }
}
