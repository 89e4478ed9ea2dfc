package lakewright;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import lakewright.testing.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackfillFilesTest {
  private static final String SPEC =
      """
      defaults: {database: web}
      datasets:
        raw: {location: s3://acme-lake/raw/, columns: {id: {type: int}}}
        copy: {location: s3://acme-lake/copy/, columns: {id: {type: int}}}
      backfills:
        early: {from: raw, into: copy}
        late: {from: raw, into: copy}
      """;

  @Test
  void backfillsIntoOneDatasetShareALock(@TempDir Path root) {
    assertThat(new Project(root).withSpec(SPEC).generated().read("prod/steps.json"))
        .containsIgnoringWhitespaces(
            "\"locks\": {\"early\": \"backfills/copy\", \"late\": \"backfills/copy\"}");
  }
}
