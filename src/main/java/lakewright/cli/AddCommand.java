package lakewright.cli;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import lakewright.spec.Specs;

/** The options of {@link Adding} and {@link Refreshing}. */
final class AddCommand extends Command {
  final ProjectOptions project = new ProjectOptions(this);

  final Supplier<Optional<String>> path =
      optionalParameter(
          "PATH", String.class, "A file, a folder, an s3:// prefix, or glue://DATABASE[/TABLE].");

  final Supplier<Optional<String>> location =
      option(
          "--location",
          "URL",
          String.class,
          "The folder on S3 that a local PATH stands for. May hold variables. Default: a guess, marked for review.");

  final Supplier<Optional<String>> name =
      option("--name", "NAME", String.class, "Take all of PATH as one dataset with this name.");

  final Supplier<Optional<String>> database =
      option(
          "--database",
          "NAME",
          String.class,
          "The Glue database. Default: the folder above each table, else the project's name.");

  final Supplier<Boolean> importing =
      flag(
          "--import",
          "Draft Glue tables with import: true, so that Terraform takes them over. Default: with managed: false, so that their owners keep them.");

  final Supplier<List<String>> refreshed =
      repeatedOption(
          "--refresh",
          "NAME",
          "Read this dataset's files into its record again: from PATH, its sample or its location, or from Glue if it has managed: false. May be repeated.");

  final Supplier<Optional<String>> environment =
      option(
          "--env",
          "NAME",
          String.class,
          "The environment whose variables and region apply, and whose account holds the Glue tables. With --refresh, the one whose location is read.");

  AddCommand() {
    super(
        "Draft a dataset for each table in a folder, on S3 or in Glue, or read a dataset's source again. Never overwrites a spec.",
        "lakewright add s3://acme-prod-lake/sales/",
        "lakewright add glue://silver --env prod",
        "lakewright add exports --location 's3://$${lake}/sales/'",
        "lakewright add --refresh orders --env prod");
  }

  @Override
  public Integer call() {
    require(
        !importing.get()
            || (refreshed.get().isEmpty() && path.get().filter(GlueSource::isGlue).isPresent()),
        "--import is for adding Glue tables: lakewright add glue://DATABASE --import");
    if (refreshed.get().isEmpty()) {
      require(path.get().isPresent(), "Name a PATH to add, or a dataset to --refresh.");
      require(
          name.get().stream().allMatch(given -> given.matches("[A-Za-z_][A-Za-z0-9_-]{0,99}")),
          "--name takes up to 100 letters, digits, _ and -, starting with a letter.");
      return project.alone(() -> new Adding(this).run());
    }
    require(
        location.get().isEmpty() && name.get().isEmpty() && database.get().isEmpty(),
        "--refresh changes no spec, so it takes no --location, --name or --database.");
    require(
        path.get().isEmpty() || refreshed.get().size() == 1,
        "A PATH holds the files of one dataset. Give --refresh once.");
    return project.alone(() -> new Refreshing(this).run());
  }

  /** The environment that was named, if it is one of the project's. */
  Optional<String> environment(Specs specs) {
    Optional<String> named = environment.get();
    named.ifPresent(given -> project.requireEnvironment(specs, given));
    return named;
  }
}
