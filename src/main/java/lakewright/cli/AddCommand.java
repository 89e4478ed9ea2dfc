package lakewright.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import lakewright.spec.Specs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@link Adding} and {@link Refreshing}. */
@Command(
    name = "add",
    description =
        "Draft a dataset for each table in a folder, on S3 or in Glue, or read a dataset's source again. Never overwrites a spec.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  lakewright add s3://acme-prod-lake/sales/",
      "  lakewright add glue://silver --env prod",
      "  lakewright add exports --location 's3://$${lake}/sales/'",
      "  lakewright add --refresh orders --env prod"
    })
final class AddCommand implements Callable<Integer> {
  @Mixin ProjectOptions project = new ProjectOptions();

  @Parameters(
      arity = "0..1",
      paramLabel = "PATH",
      description = "A file, a folder, an s3:// prefix, or glue://DATABASE[/TABLE].")
  @Nullable String path;

  @Option(
      names = "--location",
      paramLabel = "URL",
      description =
          "The folder on S3 that a local PATH stands for. May hold variables. Default: a guess, marked for review.")
  @Nullable String location;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Take all of PATH as one dataset with this name.")
  @Nullable String name;

  @Option(
      names = "--database",
      paramLabel = "NAME",
      description =
          "The Glue database. Default: the folder above each table, else the project's name.")
  @Nullable String database;

  @Option(
      names = "--import",
      description =
          "Draft Glue tables with import: true, so that Terraform takes them over. Default: with managed: false, so that their owners keep them.")
  boolean importing;

  @Option(
      names = "--refresh",
      paramLabel = "NAME",
      description =
          "Read this dataset's files into its record again: from PATH, its sample or its location, or from Glue if it has managed: false. May be repeated.")
  List<String> refreshed = new ArrayList<>();

  @Option(
      names = "--env",
      paramLabel = "NAME",
      description =
          "The environment whose variables and region apply, and whose account holds the Glue tables. With --refresh, the one whose location is read.")
  @Nullable String environment;

  @Override
  public Integer call() {
    project.require(
        !importing || (refreshed.isEmpty() && path != null && GlueSource.isGlue(path)),
        "--import is for adding Glue tables: lakewright add glue://DATABASE --import");
    if (refreshed.isEmpty()) {
      project.require(path != null, "Name a PATH to add, or a dataset to --refresh.");
      project.require(
          name == null || name.matches("[A-Za-z_][A-Za-z0-9_-]{0,99}"),
          "--name takes up to 100 letters, digits, _ and -, starting with a letter.");
      return project.alone(() -> new Adding(this).run());
    }
    project.require(
        location == null && name == null && database == null,
        "--refresh changes no spec, so it takes no --location, --name or --database.");
    project.require(
        path == null || refreshed.size() == 1,
        "A PATH holds the files of one dataset. Give --refresh once.");
    return project.alone(() -> new Refreshing(this).run());
  }

  /** The environment that was named, if it is one of the project's. */
  Optional<String> environment(Specs specs) {
    Optional<String> named = Optional.ofNullable(environment);
    named.ifPresent(name -> project.requireEnvironment(specs, name));
    return named;
  }
}
