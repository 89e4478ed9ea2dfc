package lakewright.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import lakewright.diagnostic.Position;
import lakewright.testing.ParquetFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file's schema is not decoded if the file before it has the same one. */
class SchemasOnlyTest extends SampleFixture {
  private static final String USUAL = "optional int32 a; optional int32 b;";

  /** The first two give footers of the usual length. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "optional int32 a; optional int64 b;",
        "optional int32 a; optional int32 c;",
        "optional int32 a;",
        USUAL + " optional int32 c;"
      })
  void aLaterFileThatDiffersIsSeen(String other) {
    write("1", USUAL);
    write("2", USUAL);
    write("3", other);
    write("4", USUAL);

    assertThat(schemasOnly().layout()).isNotEqualTo(Sample.Layout.SAME);
    assertThat(schemasOnly()).isEqualTo(read());
  }

  @Test
  void theValuesOfAnUnsignedColumnCountInEveryFile() {
    String schema = "optional int32 a (INTEGER(32,false));";
    ParquetFiles.write(folder.resolve("1"), schema, List.of(Map.of("a", 1)));
    ParquetFiles.write(folder.resolve("2"), schema, List.of(Map.of("a", -1)));

    assertThat(schemasOnly().traits()).containsEntry(Sample.Trait.LARGE_UNSIGNED, "s/2");
  }

  private Sample schemasOnly() {
    return new SampleReader(Progress.NONE)
        .read(folder, "s", SampleReader.SCHEMAS_ONLY, Position.of("spec.yaml"), problems)
        .orElseThrow();
  }
}
