package lakewright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lakewright.testing.Approved;
import lakewright.testing.ParquetFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class InspectCommandTest {
  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int inspect(String... arguments) {
    return new CommandLine(new InspectCommand().spec)
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(arguments);
  }

  private void writeAwkwardSample() throws IOException {
    String shared =
        """
        required int64 id; optional binary note (STRING); optional double xmin; optional binary 名前 (STRING);
        optional int64 seen (TIMESTAMP(NANOS,false)); optional binary dt (STRING); optional binary photo;
        optional group address { optional binary street (STRING); optional int32 zip-code; }
        """;
    ParquetFiles.write(
        folder.resolve("dt=2026-01-01/00/a.parquet"),
        shared + "optional int64 qty;",
        List.of(Map.of("id", 1, "note", "é".repeat(200))));
    ParquetFiles.write(
        folder.resolve("dt=2026-01-02/00/b.parquet"),
        shared + "optional int32 later (UNKNOWN); optional double qty;",
        List.of());
    Files.writeString(folder.resolve("_metadata"), "summary");
  }

  private void approve(String name) {
    Approved.verify(
        Path.of("src/test/java/lakewright/cli"),
        "InspectCommandTest." + name,
        out.toString().replace(folder.toString(), "orders"));
  }

  @Test
  void table() throws IOException {
    writeAwkwardSample();
    assertThat(inspect(folder.toString())).isZero();
    approve("table");
  }

  @Test
  void json() throws IOException {
    writeAwkwardSample();
    assertThat(inspect(folder.toString(), "--json")).isZero();
    approve("json");
  }

  @Test
  void unreadableInputIsStatusOneWithNothingOnStandardOutput() throws IOException {
    assertThat(
            inspect(
                Files.writeString(folder.resolve("a.parquet"), "id,name\n").toString(), "--json"))
        .isOne();
    assertThat(out.toString()).isEmpty();
    assertThat(err.toString()).contains("error[sample-not-parquet]");
  }
}
