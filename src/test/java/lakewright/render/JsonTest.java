package lakewright.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JsonTest {
  /** Ledgers hold hashes of this text. Jackson's buffers end at about these lengths. */
  @Test
  void textBeyondAsciiIsWrittenAsItIsAtAnyPlace() {
    IntStream.of(0, 1000, 2000, 4000, 8000)
        .flatMap(length -> IntStream.range(Math.max(0, length - 5), length + 5))
        .mapToObj(length -> "x".repeat(length) + "😀é")
        .forEach(
            text ->
                assertThat(Json.minified(Map.of(text, text)))
                    .isEqualTo("{\"" + text + "\":\"" + text + "\"}"));
  }

  @Test
  void aFileReadsBackAsItsTree() throws IOException {
    Object tree =
        Json.object(
            "b", Arrays.asList(1, true, null, "é\n"), "a", Map.of("c", List.of()), "d", Map.of());

    assertThat(Json.read(Json.file(tree))).isEqualTo(tree).hasToString(tree.toString());
  }
}
