package lakewright;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.Stream;
import lakewright.testing.Approved;
import lakewright.testing.Cases;
import lakewright.testing.Project;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Generates each folder in src/test/cases and compares the result with its approved file. A folder
 * holds specs, and may narrow what is approved with a show.txt of globs. -Dcase=REGEX picks some.
 */
class CasesTest {
  @TestFactory
  Stream<DynamicTest> eachCaseGivesItsApprovedOutput() {
    return Cases.each(CasesTest::verify);
  }

  private static void verify(Path folder) {
    Project project = Project.kept("cases/" + folder.getFileName());
    Cases.specs(folder).forEach(project::spec);
    List<PathMatcher> shown =
        Project.texts(folder)
            .getOrDefault("show.txt", "**")
            .lines()
            .map(glob -> FileSystems.getDefault().getPathMatcher("glob:" + glob))
            .toList();

    Project.Result result = project.generate();

    assertThat(result.status()).as(result.err()).isZero();
    String text =
        result.err()
            + project.listing(path -> shown.stream().anyMatch(glob -> glob.matches(Path.of(path))));
    assertThat(text).as("what show.txt selects").contains("==> ");
    Approved.verify(folder, "output", text);
    assertThat(project.generate("--check").status())
        .as("a check straight after generating")
        .isZero();
  }
}
