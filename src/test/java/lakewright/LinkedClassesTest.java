package lakewright;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import lakewright.types.DataType;
import org.junit.jupiter.api.Test;

/**
 * All tests run on the classes that LinkAhead has written. These cover what no other one reaches.
 */
class LinkedClassesTest {
  private static final Path FOLDER = Path.of("target/linked");

  @Test
  void javaVerifiesEveryClass() throws IOException, ClassNotFoundException {
    List<String> names;
    try (Stream<Path> files = Files.walk(FOLDER)) {
      names =
          files
              .map(file -> FOLDER.relativize(file).toString())
              .filter(file -> file.endsWith(".class"))
              .map(file -> file.replaceAll("\\.class$", "").replaceAll("[/\\\\]", "."))
              .toList();
    }
    assertThat(names).anyMatch(name -> name.contains("$$"));

    for (String name : names) {
      Class<?> type = Class.forName(name, false, getClass().getClassLoader());
      // Java verifies a class before it lists the fields.
      type.getDeclaredFields();
      assertThat(type.getNestHost().getName()).isEqualTo(name.replaceAll("\\$.*", ""));
    }
  }

  @Test
  void aRecordHashesAsJavaWould() {
    record Decimal(int precision, int scale, DataType.Storage storage) {}

    assertThat(new DataType.Decimal(12, 2, DataType.Storage.PADDED))
        .hasSameHashCodeAs(new Decimal(12, 2, DataType.Storage.PADDED))
        .isEqualTo(new DataType.Decimal(12, 2, DataType.Storage.PADDED))
        .isNotEqualTo(new DataType.Decimal(12, 3, DataType.Storage.PADDED))
        .isNotEqualTo(new DataType.Decimal(12, 2))
        .isNotEqualTo(null);
  }
}
