package lakewright.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.drafting.CiService;
import lakewright.drafting.StarterProject;
import lakewright.environment.AwsIds;
import lakewright.naming.FilePaths;
import lakewright.naming.Names;
import lakewright.output.Change;
import lakewright.output.ChangeWriter;
import lakewright.output.OutputException;
import lakewright.spec.SpecFiles;

/** Starts a project. */
final class InitCommand extends Command {
  private static final int LONGEST_NAME = 30;

  private final Supplier<Optional<Path>> folder =
      optionalParameter(
          "DIR", Path.class, "The root of the repository. Default: the current folder.");

  private final Supplier<Optional<String>> name =
      option(
          "--name",
          "NAME",
          String.class,
          "Starts the name of everything created. Default: the folder's name.");

  private final Supplier<String> account =
      option(
          "--account",
          "ID",
          String.class,
          StarterProject.EXAMPLE_ACCOUNT,
          "The AWS account of the first environment. Default: an example to replace.");

  private final Supplier<String> region =
      option("--region", "REGION", String.class, "us-east-1", "Its region. Default: us-east-1.");

  private final Supplier<CiService> ci =
      option(
          "--ci",
          "SERVICE",
          CiService.class,
          CiService.GITHUB,
          "Where changes are checked: github or gitlab. Default: github.");

  private final DiagnosticPrinter printer = new DiagnosticPrinter(this);

  InitCommand() {
    super(
        "Start a project: specs, a schema for editors and a check for GitHub or GitLab. Overwrites nothing.",
        "lakewright init",
        "lakewright init --ci gitlab",
        "lakewright init lake --name acme --account 111122223333 --region eu-west-1");
  }

  @Override
  public Integer call() {
    Map<String, String> files =
        StarterProject.files(
            projectName(),
            checked(account.get(), AwsIds::account),
            checked(region.get(), AwsIds::region),
            ci.get());
    Diagnostics problems = new Diagnostics();
    Optional<Path> existing = SpecFiles.projectFile(folder().resolve("specs"));
    if (existing.isPresent()) {
      problems.error(
          "project-exists",
          Position.of(existing.get()),
          "there is a project here already",
          "Add to it with lakewright add, or name another folder.");
    } else {
      try {
        write(files, out());
      } catch (OutputException failure) {
        failure.report(problems);
      }
    }
    printer.print(problems, Map.of(), err());
    return problems.hasErrors() ? 1 : 0;
  }

  private Path folder() {
    return folder.get().orElse(Path.of(""));
  }

  private void write(Map<String, String> files, PrintWriter out) {
    List<Change> changes = new ArrayList<>();
    List<String> report = new ArrayList<>();
    files.forEach(
        (path, text) -> {
          Path file = folder().resolve(path).normalize();
          if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            Change.toWrite(file, text).ifPresent(changes::add);
            report.add("Wrote " + FilePaths.shown(file));
          } else if (StarterProject.SHARED_FILES.contains(path)) {
            report.add("Kept " + FilePaths.shown(file) + ". It needs these lines:");
            text.lines().skip(1).forEach(line -> report.add("  " + line));
          } else {
            report.add("Kept " + FilePaths.shown(file));
          }
        });
    ChangeWriter.write(changes);
    report.forEach(out::println);
    out.println();
    out.println(folder().normalize().toString().isEmpty() ? "Next:" : "Next, in " + folder() + ":");
    out.println("  1. Settle the lines marked \"Review\" in specs/lakewright.yaml.");
    out.println("  2. Draft datasets: lakewright add glue://DATABASE, or s3://BUCKET/PREFIX/");
    out.println("  3. Run lakewright generate, and commit specs/ and generated/.");
    out.println("  4. " + StarterProject.setUp(ci.get()));
  }

  /** Short enough to leave room in the names of buckets and roles. */
  private String projectName() {
    if (name.get().isEmpty()) {
      Path last = folder().toAbsolutePath().normalize().getFileName();
      String words =
          Names.fold(last == null ? "" : last.toString())
              .replaceAll("[^a-z0-9]+", "-")
              .replaceFirst("^[^a-z]+", "");
      String cut =
          words.substring(0, Math.min(words.length(), LONGEST_NAME)).replaceFirst("-$", "");
      return cut.isEmpty() ? "lake" : cut;
    }
    String given = name.get().orElseThrow();
    require(
        given.length() <= LONGEST_NAME && given.matches("[A-Za-z][A-Za-z0-9_-]*"),
        "\""
            + given
            + "\" cannot name a project. Use up to "
            + LONGEST_NAME
            + " letters, digits, _ and -, starting with a letter.");
    return given;
  }
}
