package lakewright.testing;

import java.nio.file.Path;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** The folders in src/test/cases. Each holds the specs of one project. */
public final class Cases {
  private static final Path CASES = Path.of("src/test/cases");

  private Cases() {}

  /** A test for each folder, or for those that -Dcase=REGEX picks. */
  public static Stream<DynamicTest> each(Consumer<Path> test) {
    return Project.walk(CASES).stream()
        .filter(
            folder ->
                CASES.equals(folder.getParent())
                    && folder.getFileName().toString().matches(System.getProperty("case", ".*")))
        .map(
            folder ->
                DynamicTest.dynamicTest(
                    folder.getFileName().toString(), () -> test.accept(folder)));
  }

  /** Its files by name, with the usual project file unless it has its own. */
  public static SortedMap<String, String> specs(Path folder) {
    SortedMap<String, String> specs = Project.texts(folder);
    specs.keySet().removeIf(name -> name.endsWith(".txt"));
    specs.putIfAbsent("lakewright.yaml", Project.PROJECT_FILE);
    return specs;
  }
}
