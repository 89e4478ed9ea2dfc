package lakewright.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.cli.Build;
import lakewright.cli.Versions;
import lakewright.history.HistoryStage;
import lakewright.model.Deployment;
import lakewright.naming.Names;
import lakewright.spec.EntryKind;
import lakewright.spec.Kind;
import lakewright.spec.MapKind;
import lakewright.spec.ProjectSpec;
import lakewright.spec.Shape;
import lakewright.testing.Project;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Changes each declared key of a spec, and finds the change in the summary. */
class EveryKeyTest {
  private static final Path FOLDER = Path.of("src/test/diff");
  private static final YAMLMapper YAML = new YAMLMapper();

  /** It has only one valid value. */
  private static final String UNCHANGEABLE = "version";

  /** Marks an edit after which every generated file is as before. */
  private static final String NO_OUTPUT = " (no output)";

  private static final FoldedChanges FOLDED = new FoldedChanges();

  // Read once, where the command would read it again for each edit.
  private static Version base;
  private static Project ours;

  record Edit(String heading, List<String> assignments, String words, boolean changesOutput) {
    static Edit of(String heading, String line) {
      String[] sides = line.replace(NO_OUTPUT, "").split(" => ", 2);
      List<String> path = pathOf(sides[0]);
      String key = String.join(".", path.subList(path.size() > 2 ? 2 : 0, path.size()));
      return new Edit(
          heading,
          List.of(sides[0].split(" & ")),
          sides.length > 1 ? sides[1] : "`" + key + "`",
          !line.endsWith(NO_OUTPUT));
    }

    @Override
    public String toString() {
      return assignments.get(0);
    }
  }

  @BeforeAll
  static void generate(@TempDir Path root) throws IOException {
    ours = project(root);
    base = rendered(new Build(root.resolve("specs")));
  }

  @AfterAll
  static void foldingHidesNoChangeOfAccessOrLossOfData(@TempDir Path scratch) throws IOException {
    assertThat(FOLDED.hidden(scratch)).isEmpty();
  }

  private static Project project(Path root) throws IOException {
    return new Project(root)
        .spec("lakewright.yaml", Files.readString(FOLDER.resolve("project.yaml")))
        .spec(
            "records/datasets/sessions.json",
            Files.readString(
                Path.of("src/test/cases/foreign-tables/records/datasets/sessions.json")))
        .spec("totals.sql", "SELECT status, count(*) AS n FROM sales.orders GROUP BY status")
        .spec("sums.sql", "SELECT status, sum(total) AS n FROM sales.orders GROUP BY status")
        .spec("rates.sql", "SELECT status FROM sales.orders, public.rates")
        .generated();
  }

  /** A version that renders its files once, however often they are asked for. */
  private static Version rendered(Build build) {
    Version version = Versions.of(build);
    IdentityHashMap<Deployment, Map<String, ByteBuffer>> files = new IdentityHashMap<>();
    return new Version(
        version.specs(),
        version.deployments(),
        version.committed(),
        version.next(),
        version.files().map(render -> deployment -> files.computeIfAbsent(deployment, render)));
  }

  private static Map<String, String> files(Version version) {
    Map<String, String> files = new HashMap<>();
    version.deployments().stream()
        .map(version.files().orElseThrow())
        .forEach(
            some ->
                some.forEach(
                    (path, bytes) ->
                        files.put(path, new String(bytes.array(), StandardCharsets.UTF_8))));
    return files;
  }

  static List<Edit> edits() throws IOException {
    List<Edit> edits = new ArrayList<>();
    String heading = "";
    for (String line : Files.readAllLines(FOLDER.resolve("every-key.txt"))) {
      if (line.startsWith("## ")) {
        heading = line.substring("## ".length());
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        edits.add(Edit.of(heading, line));
      }
    }
    return edits;
  }

  @ParameterizedTest
  @MethodSource("edits")
  void theSummaryShows(Edit edit) throws IOException {
    JsonNode spec = YAML.readTree(FOLDER.resolve("project.yaml").toFile());
    for (String assignment : edit.assignments()) {
      List<String> path = pathOf(assignment);
      ObjectNode parent = (ObjectNode) spec;
      for (String step : path.subList(0, path.size() - 1)) {
        parent = parent.withObjectProperty(step);
      }
      JsonNode value = YAML.readTree(assignment.split(" = ", 2)[1]);
      if (value.isNull()) {
        parent.remove(path.get(path.size() - 1));
      } else {
        parent.set(path.get(path.size() - 1), value);
      }
    }

    ours.spec("lakewright.yaml", YAML.writeValueAsString(spec));
    Build build = new Build(ours.root.resolve("specs"));
    assertThat(HistoryStage.canRun(build.problems))
        .as("%s gives %s", edit, build.problems.errors())
        .isTrue();

    Version edited = rendered(build);
    if (edited.files().isPresent()) {
      FOLDED.add(
          edit.toString(),
          files(base),
          files(edited),
          !build.records.changes((file, before, after) -> file).isEmpty());
    }
    String page = Summary.of(Optional.of(base), edited, List.of(), build.problems.errors());

    assertThat(Pages.section(page, edit.heading()))
        .as("%s gives%n%s", edit, page)
        .contains(edit.words());
    assertThat(page).as("%s", edit).doesNotContain("open-sesame");
    assertThat(page.contains("\n0 generated files differ"))
        .as("%s leaves the output as it is", edit)
        .isEqualTo(!edit.changesOutput());
  }

  @Test
  void everyDeclaredKeyHasAnEdit() throws IOException {
    List<String> declared = new ArrayList<>(keys("", ProjectSpec.SHAPE));
    for (EntryKind kind : EntryKind.values()) {
      declared.addAll(keys(Names.of(kind) + ".*.", kind.shape()));
    }
    List<String> edited =
        edits().stream().map(edit -> String.join(".", pathOf(edit.toString()))).toList();

    assertThat(declared)
        .hasSizeGreaterThan(150)
        .filteredOn(
            key ->
                edited.stream()
                    .noneMatch(path -> path.matches(key.replace(".", "\\.").replace("*", "[^.]+"))))
        .as("keys that need a line in every-key.txt")
        .containsExactly(UNCHANGEABLE);
  }

  /** The path of each key that takes a value, with * for a name that the user chooses. */
  private static List<String> keys(String prefix, Shape shape) {
    return shape.keys().stream()
        .flatMap(key -> keys(key.kind(), prefix + key.name()).stream())
        .toList();
  }

  private static List<String> keys(Kind<?> kind, String path) {
    if (kind instanceof MapKind<?> map) {
      return keys(map.element(), path + ".*");
    }
    return kind instanceof Shape shape ? keys(path + ".", shape) : List.of(path);
  }

  private static List<String> pathOf(String assignment) {
    return List.of(assignment.split(" = ", 2)[0].split("\\."));
  }
}
