package lakewright.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lakewright.testing.Project;

/** Projects with readers, and what their output lets each one do. */
final class Lake {
  static final String ANALYST = "role: \"arn:aws:iam::123456789012:role/analyst\"";
  static final String CUSTOMERS =
      """
      datasets:
        customers:
          database: sales
          location: s3://acme-lake/customers/
          sample: samples/customers.parquet
          columns:
            email: {pii: contact}
          redshift: {load: replace}
      """;

  private Lake() {}

  static Project underIam(Path folder, String spec) {
    return new Project(folder).withSpec(spec);
  }

  static Project underLakeFormation(Path folder, String spec) {
    return underIam(folder, spec)
        .spec("lakewright.yaml", Project.PROJECT_FILE + "    governance: lake-formation\n");
  }

  /** The texts of the files whose paths start so, below the environment's folder. */
  static List<String> files(Project project, String start) {
    return project.output().entrySet().stream()
        .filter(file -> file.getKey().startsWith("prod/" + start))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** The same, as one text. There must be some. */
  static String text(Project project, String start) {
    List<String> files = files(project, start);
    assertThat(files).as(start).isNotEmpty();
    return String.join("\n", files);
  }
}
