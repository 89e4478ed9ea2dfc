package lakewright;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lakewright.testing.Project;
import org.junit.jupiter.api.Test;

/** Every code that the source can report has a test, and a row in the manual. */
class DiagnosticCodesTest {
  private static final Pattern REPORT =
      Pattern.compile(
          "\\.(error|warning)\\(\\s*(?:[^\",;]*\\? \"([a-z-]+)\" : )?\"([a-z][a-z0-9-]+)\",");

  private static SortedMap<String, String> severities() {
    SortedMap<String, String> codes = new TreeMap<>();
    for (String source : Project.texts(Path.of("src/main/java")).values()) {
      REPORT
          .matcher(source)
          .results()
          .forEach(
              report ->
                  Stream.of(report.group(2), report.group(3))
                      .filter(Objects::nonNull)
                      .forEach(
                          code ->
                              codes.merge(
                                  code,
                                  report.group(1),
                                  (one, other) -> one.equals(other) ? one : "error or warning")));
    }
    return codes;
  }

  @Test
  void eachCodeIsProvokedByATest() {
    String tests =
        String.join("\n", Project.texts(Path.of("src/test/java")).values())
            + String.join("\n", Project.texts(BadSpecsTest.BAD_SPECS).values());

    assertThat(severities().keySet())
        .hasSizeGreaterThan(50)
        .filteredOn(
            code ->
                Stream.of("[%s]", "\"%s\"", "| %s |")
                    .noneMatch(form -> tests.contains(form.formatted(code))))
        .isEmpty();
  }

  @Test
  void theManualListsExactlyTheseCodes() throws IOException {
    Map<String, String> listed = new TreeMap<>();
    Pattern.compile("(?m)^\\| `([a-z0-9-]+)` \\| ([a-z ]+) \\|")
        .matcher(Files.readString(Path.of("docs/diagnostics.md")))
        .results()
        .forEach(row -> listed.put(row.group(1), row.group(2)));

    assertThat(listed).isEqualTo(severities());
  }
}
