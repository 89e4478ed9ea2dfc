package lakewright;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkedExamplesTest {
  @ParameterizedTest
  @CsvSource({"s3-tables.md, s3-tables-example", "backfills.md, backfill-example"})
  void aPageShowsTheSpecOfItsApprovalCase(String page, String approvalCase) throws IOException {
    assertThat(Files.readString(Path.of("docs", page)))
        .contains(Files.readString(Path.of("src/test/cases", approvalCase, "spec.yaml")));
  }
}
