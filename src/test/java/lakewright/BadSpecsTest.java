package lakewright;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import lakewright.testing.Approved;
import lakewright.testing.Project;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Validates each spec in src/test/bad-specs, which is named after the code that it must provoke, as
 * CODE.yaml or CODE.variant.yaml. One with a version is the project file. -Dcase=REGEX picks some.
 */
class BadSpecsTest {
  static final Path BAD_SPECS = Path.of("src/test/bad-specs");

  @TestFactory
  Stream<DynamicTest> eachBadSpecGivesItsApprovedDiagnostics() {
    return Project.texts(BAD_SPECS).entrySet().stream()
        .filter(
            file ->
                file.getKey().endsWith(".yaml")
                    && file.getKey().matches(System.getProperty("case", ".*")))
        .map(
            file ->
                DynamicTest.dynamicTest(
                    file.getKey(),
                    () -> verify(file.getKey().replace(".yaml", ""), file.getValue())));
  }

  private static void verify(String name, String spec) {
    Project project = Project.kept("bad-specs/" + name);
    if (spec.lines().anyMatch(line -> line.startsWith("version:"))) {
      project.spec("lakewright.yaml", spec);
    } else {
      project.withSpec(spec);
    }
    // A spec that needs other files, such as a view's query, has them in a folder of its name.
    Project.texts(BAD_SPECS.resolve(name)).forEach(project::spec);

    Project.Result result = project.generate();

    assertThat(result.err()).contains("[" + name.split("\\.")[0] + "]");
    boolean failed = result.err().contains(": error[");
    assertThat(result.status()).isEqualTo(failed ? 1 : 0);
    assertThat(Files.exists(project.root.resolve("generated")))
        .as("wrote output")
        .isEqualTo(!failed);
    Approved.verify(BAD_SPECS, name, result.err());
  }
}
