package lakewright;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;
import lakewright.testing.Approved;
import lakewright.testing.Project;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Generates each folder in src/test/cases and compares the result with its approved file. A folder
 * holds specs, and may narrow what is approved with a show.txt of globs. -Dcase=REGEX picks some.
 */
class CasesTest {
  private static final Path CASES = Path.of("src/test/cases");

  @TestFactory
  Stream<DynamicTest> eachCaseGivesItsApprovedOutput() {
    return Project.walk(CASES).stream()
        .filter(
            folder ->
                CASES.equals(folder.getParent())
                    && folder.getFileName().toString().matches(System.getProperty("case", ".*")))
        .map(
            folder ->
                DynamicTest.dynamicTest(folder.getFileName().toString(), () -> verify(folder)));
  }

  private static void verify(Path folder) {
    Project project =
        Project.kept("cases/" + folder.getFileName()).spec("lakewright.yaml", Project.PROJECT_FILE);
    SortedMap<String, String> inputs = Project.texts(folder);
    List<PathMatcher> shown =
        inputs
            .getOrDefault("show.txt", "**")
            .lines()
            .map(glob -> FileSystems.getDefault().getPathMatcher("glob:" + glob))
            .toList();
    inputs.keySet().removeIf(name -> name.endsWith(".txt"));
    inputs.forEach(project::spec);

    Project.Result result = project.generate();

    assertThat(result.status()).as(result.err()).isZero();
    StringBuilder text = new StringBuilder(result.err());
    project
        .output()
        .forEach(
            (path, content) -> {
              if (shown.stream().anyMatch(glob -> glob.matches(Path.of(path)))) {
                text.append("==> ").append(path).append(" <==\n").append(content).append('\n');
              }
            });
    assertThat(text).as("what show.txt selects").contains("==> ");
    Approved.verify(folder, "output", text.toString());
    assertThat(project.generate("--check").status())
        .as("a check straight after generating")
        .isZero();
  }
}
