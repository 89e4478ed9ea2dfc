package lakewright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lakewright.testing.ParquetFiles;
import lakewright.testing.Project;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project with two environments, and a folder of data outside it. */
abstract class AddFixture {
  static final String ID = "optional int64 id;";
  static final String PROJECT_FILE =
      """
      version: 1
      name: acme
      environments:
        dev: {account: "123456789012", region: us-east-1, vars: {lake: dev-lake}}
        prod:
          account: "111122223333"
          region: us-east-1
          governance: lake-formation
          redshift: {cluster: warehouse}
          athena: {results: "s3://prod-lake/results/"}
          vars: {lake: prod-lake, raw: "s3://prod-raw/v1"}
      """;

  @TempDir Path data;
  Project project;

  @BeforeEach
  void start(@TempDir Path root) {
    project = new Project(root).spec("lakewright.yaml", PROJECT_FILE);
  }

  void file(String path, String schema) {
    ParquetFiles.write(data.resolve(path), schema, List.of(Map.of()));
  }

  void text(String path, String content) throws IOException {
    Files.createDirectories(data.resolve(path).getParent());
    Files.writeString(data.resolve(path), content);
  }

  Project.Result succeed(String... arguments) {
    Project.Result result = project.run(arguments);
    assertThat(result.status()).as(result.err()).isZero();
    return result;
  }

  Project.Result add() {
    return succeed("add", data.toString(), "--location", "s3://prod-lake/");
  }

  Map<String, String> specs() {
    return Project.texts(project.root.resolve("specs"));
  }

  /** Without its comments. */
  String draft(String name) {
    return specs()
        .get("datasets/" + name + ".yaml")
        .lines()
        .filter(line -> !line.strip().startsWith("#"))
        .map(line -> line.replaceAll(" # .*", ""))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  List<String> drafted() {
    return specs().keySet().stream()
        .filter(path -> path.startsWith("datasets/"))
        .map(path -> path.replaceAll("datasets/|\\.yaml", ""))
        .toList();
  }
}
