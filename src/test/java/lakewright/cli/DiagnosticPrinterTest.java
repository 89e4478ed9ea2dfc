package lakewright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import lakewright.diagnostic.Diagnostic;
import lakewright.diagnostic.Position;
import lakewright.testing.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosticPrinterTest {
  private static final String BAD = "datasets:\n  orders: {databse: sales}\n";

  @TempDir Path folder;

  @Test
  void jsonIsOneDocumentEvenWhenEmpty() {
    Project project = new Project(folder);

    assertThat(project.withSpec("").run("validate", "--format", "json").err())
        .isEqualToIgnoringWhitespace("{\"diagnostics\": []}");
    assertThat(project.withSpec(BAD).generate("--format", "json").err())
        .isEqualToIgnoringWhitespace(
            """
            {"diagnostics": [{"severity": "error", "code": "unknown-key", "file": "specs/spec.yaml",
              "line": 2, "column": 12, "message": "a dataset has no key \\"databse\\"",
              "remedy": "Did you mean \\"database\\"?"}]}
            """);
  }

  @Test
  void anAnnotationNamesItsLine() {
    Project.Result result = new Project(folder).withSpec(BAD).run("validate", "--format", "github");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err())
        .isEqualTo(
            "::error file=specs/spec.yaml,line=2,col=12,title=unknown-key::specs/spec.yaml:2:12: a dataset has no key \"databse\"%0ADid you mean \"database\"?\n");
    assertThat(Project.command("inspect", "missing.parquet", "--format", "github").err())
        .startsWith("::error file=missing.parquet,title=sample-unreadable::");
  }

  @Test
  void anAnnotationKeepsTextOnItsLineAndFindsTheRepositoryRoot() {
    Diagnostic found =
        new Diagnostic(
            Diagnostic.Severity.WARNING,
            "code",
            Position.of("/repo/lake/a,b:%.yaml"),
            "50%\n::stop",
            "Fix.");

    assertThat(DiagnosticPrinter.annotation(found, "/repo"))
        .isEqualTo(
            "::warning file=lake/a%2Cb%3A%25.yaml,title=code::/repo/lake/a,b:%25.yaml: 50%25 ::stop%0AFix.");
  }
}
