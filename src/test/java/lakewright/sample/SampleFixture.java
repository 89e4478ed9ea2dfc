package lakewright.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import lakewright.diagnostic.Diagnostic;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.sample.Sample.Column;
import lakewright.testing.ParquetFiles;
import org.junit.jupiter.api.io.TempDir;

/** A folder to fill, and the reader's findings in it. */
abstract class SampleFixture {
  @TempDir Path folder;
  Diagnostics problems = new Diagnostics();

  Path write(String name, String schema) {
    return ParquetFiles.write(folder.resolve(name), schema, List.of());
  }

  Path put(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text, StandardCharsets.ISO_8859_1);
  }

  Optional<Sample> tryRead(Path path) {
    return new SampleReader(Progress.NONE)
        .read(path, "s", name -> true, Position.of("spec.yaml"), problems);
  }

  Sample read() {
    return tryRead(folder).orElseThrow(() -> new AssertionError(problems.all()));
  }

  Column onlyColumn() {
    List<Column> columns = read().columns();
    assertThat(columns).hasSize(1);
    return columns.get(0);
  }

  void assertRefused(Path path, String code, String words) {
    problems = new Diagnostics();
    assertThat(tryRead(path)).isEmpty();
    assertThat(problems.all()).extracting(Diagnostic::code).containsExactly(code);
    assertThat(problems.all().get(0).problem()).contains(words);
  }

  record MemoryFile(String name, byte[] bytes) implements SampleFile {
    @Override
    public long size() {
      return bytes.length;
    }

    @Override
    public Ranges open() {
      return (offset, length) -> {
        assertThat(offset + length).isLessThanOrEqualTo(bytes.length);
        return Arrays.copyOfRange(bytes, (int) offset, (int) offset + length);
      };
    }
  }
}
