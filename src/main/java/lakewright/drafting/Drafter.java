package lakewright.drafting;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lakewright.model.Deployment;
import lakewright.model.LakeTable;
import lakewright.model.S3Url;
import lakewright.naming.Names;
import lakewright.records.Records;
import lakewright.reference.JsonSchema;
import lakewright.render.Json;
import lakewright.render.Lines;
import lakewright.render.Templates;
import lakewright.sample.Sample;
import lakewright.spec.DatasetSpec;
import lakewright.spec.EntryKind;
import lakewright.spec.ProjectSpec;
import lakewright.spec.Section;
import lakewright.spec.Specs;
import lakewright.survey.LocalTree;
import lakewright.survey.Survey;
import lakewright.survey.Table;
import lakewright.survey.Tree;

/** Decides the name, place and settings of each table that a project does not have yet. */
public final class Drafter {
  private static final String FOLDER = "datasets";
  private static final int STRAYS_NAMED = 3;

  /**
   * What the command line says.
   *
   * @param root the folder on S3 that the tree stands for, when that is known and has no variables
   * @param location else that folder as typed, with variables
   * @param rootName the name of the tree's own folder
   */
  public record Request(
      Optional<S3Url> root,
      Optional<String> location,
      String rootName,
      Optional<String> environment,
      Optional<String> name,
      Optional<String> database) {}

  /**
   * A spec file that is not written yet.
   *
   * @param source where its files were found
   * @param summary one line on what it holds
   */
  public record Draft(
      String name, Path file, String text, Sample sample, String source, String summary) {}

  private final Specs specs;
  private final List<Deployment> deployments;
  private final Tree tree;
  private final Request request;
  private final Places places;
  private final DatasetNamer namer;
  private final String project;
  private final Set<Path> files = new HashSet<>();

  /** Takes a project without errors. */
  public Drafter(
      Specs specs, Records records, List<Deployment> deployments, Tree tree, Request request) {
    this.specs = specs;
    this.deployments = deployments;
    this.tree = tree;
    this.request = request;
    this.places = new Places(specs);
    this.namer = new DatasetNamer(specs, records, deployments);
    this.project = Names.fold(specs.project().orElseThrow().get(ProjectSpec.NAME).value());
  }

  /** The dataset that has these files already, if one does. Safe to call from any thread. */
  public Optional<String> declaredAs(Table table) {
    Map<String, S3Url> folders = places.folders(location(table));
    for (Deployment deployment : deployments) {
      S3Url folder = folders.get(deployment.environment().name());
      Optional<S3Url> actual = request.root().map(root -> root.below(below(table)));
      for (LakeTable declared : deployment.lakeTables()) {
        if ((folder != null && declared.location().contains(folder))
            || actual.filter(declared.location()::contains).isPresent()) {
          return Optional.of(declared.name());
        }
      }
    }
    Optional<Path> local = localPath(table).map(Drafter::real);
    return specs.entries(EntryKind.DATASETS).stream()
        .filter(
            dataset ->
                (local.isPresent()
                        && dataset
                            .find(DatasetSpec.SAMPLE)
                            .map(specs::resolve)
                            .filter(sample -> local.get().startsWith(real(sample)))
                            .isPresent())
                    // Without a true location to compare, the name is the best evidence.
                    || (isGuessed() && dataset.name().equals(tableName(table))))
        .map(Section::name)
        .findFirst();
  }

  /** What else its folder holds or lies in, when that rules out a table there. */
  public Optional<String> overlap(Table table) {
    Map<String, S3Url> folders = places.folders(location(table));
    for (Deployment deployment : deployments) {
      S3Url folder = folders.get(deployment.environment().name());
      if (folder == null) {
        continue;
      }
      if (deployment
          .environment()
          .athena()
          .results()
          .filter(results -> results.contains(folder) || folder.contains(results))
          .isPresent()) {
        return Optional.of("Athena's results");
      }
      for (LakeTable declared : deployment.lakeTables()) {
        if (folder.contains(declared.location())) {
          return Optional.of("dataset \"" + declared.name() + "\"");
        }
      }
    }
    return Optional.empty();
  }

  public boolean isTaken(String name) {
    return namer.isTaken(name);
  }

  public Draft draft(Survey.Found found) {
    Table table = found.table();
    Places.Location location = places.location(location(table));
    DatasetNamer.Named named = namer.claim(database(table), tableName(table));
    PartitionDrafts partitions = new PartitionDrafts(found.sample());
    List<Setting> columns = ColumnDrafts.of(named.table(), found.sample(), partitions.names());
    Path file = unusedFile(named.dataset());
    boolean limited =
        !location.environments().isEmpty() && location.environments().size() < deployments.size();
    String text =
        Templates.render(
            "add/dataset.yaml",
            "schema",
            Optional.of(JsonSchema.FILE).filter(name -> Files.exists(specs.folder().resolve(name))),
            "record",
            named.dataset(),
            "name",
            Yaml.scalar(named.dataset()),
            "database",
            Yaml.scalar(named.database()),
            "table",
            Optional.of(named.table())
                .filter(name -> !name.equals(named.dataset()))
                .map(Yaml::scalar),
            "location",
            Yaml.scalar(location.text()),
            "reviews",
            reviews(table, location).stream().map(Yaml::comment).toList(),
            "environments",
            limited ? location.environments().stream().map(Yaml::scalar).toList() : List.of(),
            "sample",
            sample(table).map(Yaml::scalar),
            "hasPii",
            count(columns, ColumnDrafts.UNCLASSIFIED) > 0,
            "columns",
            columns.stream().map(Setting::forTemplate).toList(),
            "partitions",
            partitions.settings().stream().map(Setting::forTemplate).toList(),
            "layout",
            Json.unlessEmpty(partitions.layout()).map(Yaml::scalar));
    return new Draft(
        named.dataset(),
        file,
        text,
        found.sample(),
        tree.shown(table.path()),
        summary(found.sample(), partitions, columns));
  }

  /** Whether nothing has told where the files are on S3. */
  private boolean isGuessed() {
    return request.root().isEmpty() && request.location().isEmpty();
  }

  private String location(Table table) {
    return request
        .root()
        .map(root -> places.withVariable(root.below(below(table)), request.environment()))
        .orElseGet(
            () ->
                request.location().orElseGet(() -> places.guess(project))
                    + Places.literal(below(table)));
  }

  /** The table's folder below the location that the tree stands for. */
  private String below(Table table) {
    if (isGuessed() && table.home().isEmpty()) {
      return request.rootName() + "/";
    }
    // The location given for a single file is that of its table.
    return request.rootName().isEmpty() && !isGuessed() ? "" : table.home();
  }

  private List<String> folderNames(Table table) {
    String above =
        request
            .root()
            .map(S3Url::prefix)
            .or(() -> request.location().map(text -> text.replaceFirst("^(s3://)?[^/]*/", "")))
            .orElse("");
    return List.of((above + below(table)).split("/", -1)).stream()
        .filter(name -> !name.isEmpty() && !name.contains("${"))
        .toList();
  }

  private String tableName(Table table) {
    List<String> folders = List.of(table.home().split("/", -1));
    return request
        .name()
        .orElseGet(
            () ->
                DatasetNamer.plain(
                    table.home().isEmpty() ? request.rootName() : folders.get(folders.size() - 2),
                    "dataset"));
  }

  private String database(Table table) {
    List<String> folders = folderNames(table);
    String fallback = DatasetNamer.plain(project, "lake");
    return request
        .database()
        .map(Names::fold)
        .orElseGet(
            () ->
                folders.size() < 2
                    ? fallback
                    : DatasetNamer.plain(folders.get(folders.size() - 2), fallback));
  }

  private List<String> reviews(Table table, Places.Location location) {
    List<String> reviews = new ArrayList<>();
    if (isGuessed()) {
      reviews.add("this location is a guess. Write where the files are on S3.");
    } else if (location.isShared()) {
      reviews.add(
          "several environments read this same folder. Use a variable, or list environments.");
    }
    if (!table.strays().isEmpty()) {
      reviews.add(
          "the folder also holds "
              + String.join(
                  ", ", table.strays().subList(0, Math.min(STRAYS_NAMED, table.strays().size())))
              + (table.strays().size() > STRAYS_NAMED ? " and more" : "")
              + ", which add did not read. Whoever may read the files may read all of it.");
    }
    return reviews;
  }

  /** Only files inside the project are there for everyone who generates. */
  private Optional<String> sample(Table table) {
    Path folder = specs.folder().toAbsolutePath().normalize();
    Path top = Optional.ofNullable(folder.getParent()).orElse(folder);
    return localPath(table)
        .filter(path -> table.isWhole() && real(path).startsWith(real(top)))
        .map(path -> path.toAbsolutePath().normalize())
        .map(path -> path.startsWith(top) ? path : top.resolve(real(top).relativize(real(path))))
        .map(path -> Specs.shown(folder.resolve(FOLDER).relativize(path)))
        .filter(path -> !path.contains("${") && !path.contains("\\"));
  }

  private Optional<Path> localPath(Table table) {
    return tree instanceof LocalTree local
        ? Optional.of(local.path(table.path()))
        : Optional.empty();
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      return path.toAbsolutePath().normalize();
    }
  }

  private Path unusedFile(String name) {
    Path file = specs.folder().resolve(FOLDER).resolve(name + ".yaml");
    for (int number = 2;
        Files.exists(file, LinkOption.NOFOLLOW_LINKS) || !files.add(file);
        number++) {
      file = file.resolveSibling(name + "-" + number + ".yaml");
    }
    return file;
  }

  private static String summary(Sample sample, PartitionDrafts partitions, List<Setting> columns) {
    List<String> parts = new ArrayList<>(List.of(Lines.count(sample.columns().size(), "column")));
    if (!partitions.names().isEmpty()) {
      parts.add("by " + String.join("/", partitions.names()));
    }
    long personal = count(columns, ColumnDrafts.UNCLASSIFIED);
    long skipped = count(columns, ColumnDrafts.SKIP);
    if (personal > 0) {
      parts.add(personal + " likely PII");
    }
    if (skipped > 0) {
      parts.add(skipped + " skipped");
    }
    return String.join(", ", parts);
  }

  private static long count(List<Setting> columns, String setting) {
    return columns.stream().filter(column -> column.keys().contains(setting)).count();
  }
}
