package lakewright.drafting;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import lakewright.glue.GlueTable;
import lakewright.glue.TableSettings;
import lakewright.model.Deployment;
import lakewright.model.LakeTable;
import lakewright.model.Partitioning;
import lakewright.model.S3Url;
import lakewright.naming.Names;
import lakewright.records.Records;
import lakewright.render.Json;
import lakewright.render.Lines;
import lakewright.sample.Sample;
import lakewright.spec.Specs;
import lakewright.types.AthenaTypes;
import lakewright.types.DataType;

/** Writes, in memory, the spec of each Glue table that a project does not have yet. */
public final class GlueDrafter {
  private final Places places;
  private final String environment;
  private final boolean importing;
  private final DatasetNamer namer;
  private final DraftFiles files;

  /** The dataset of each table that the project has in some environment, by "database.table". */
  private final Map<String, String> declared = new HashMap<>();

  /** The datasets and drafts of this environment, by their folders. */
  private final NavigableMap<String, String> folders = new TreeMap<>();

  /** Takes a project without errors, and the environment whose account was read. */
  public GlueDrafter(
      Specs specs,
      Records records,
      List<Deployment> deployments,
      String environment,
      boolean importing) {
    this.places = new Places(specs);
    this.environment = environment;
    this.importing = importing;
    this.namer = new DatasetNamer(specs, records, deployments);
    this.files = new DraftFiles(specs);
    for (Deployment deployment : deployments) {
      deployment.catalog().datasets().forEach(table -> declared.put(table.shown(), table.name()));
      for (LakeTable table : deployment.catalog().lakeTables()) {
        table.glueTables().forEach(each -> declared.put(each.shown(), table.name()));
        if (deployment.environment().name().equals(environment)) {
          folders.put(table.location().toString(), table.name());
        }
      }
    }
  }

  public boolean isTaken(String name) {
    return namer.isTaken(name);
  }

  public Optional<String> declaredAs(String database, String table) {
    return Optional.ofNullable(declared.get(database + "." + table));
  }

  /** The dataset whose folder holds this one, or lies in it. No two of theirs overlap. */
  public Optional<String> overlap(S3Url folder) {
    String url = folder.toString();
    return Optional.ofNullable(folders.floorEntry(url))
        .filter(outer -> url.startsWith(outer.getKey()))
        .or(
            () ->
                Optional.ofNullable(folders.ceilingEntry(url))
                    .filter(inner -> inner.getKey().startsWith(url)))
        .map(Map.Entry::getValue);
  }

  /** Takes a sample that Glue has described, and the dataset's name if the user chose one. */
  public Drafter.Draft draft(
      String database, String table, S3Url folder, Sample sample, Optional<String> name) {
    GlueTable glue = sample.glue().orElseThrow();
    TableSettings settings = new TableSettings(glue);
    String dataset =
        namer.claim(database, name.orElseGet(() -> DatasetNamer.plain(table, "dataset"))).dataset();
    folders.put(folder.toString(), dataset);
    List<Setting> columns =
        ColumnDrafts.of(table, sample, List.copyOf(glue.partitionKeys().keySet())).stream()
            .map(GlueDrafter::inGluesTerms)
            .toList();
    Optional<String> refusal = importing ? Imports.whyNot(glue, sample, columns) : Optional.empty();
    boolean imported = importing && refusal.isEmpty();
    Places.Location location = places.location(glue.location());
    // Another account need not have a table that nothing ties to its environment.
    List<String> environments =
        location.isShared() ? List.of(environment) : location.environments();
    long personal =
        columns.stream().filter(line -> line.keys().contains(ColumnDrafts.UNCLASSIFIED)).count();
    String text =
        files
            .start("add/glue-table.yaml", dataset, database, table)
            .with("imported", imported)
            .with("refusal", refusal.map(Yaml::comment))
            .with("settings", imported ? lines(glue, settings) : List.of())
            .with(
                "environments",
                environments.size() < places.environments().size()
                    ? environments.stream().map(Yaml::scalar).toList()
                    : List.of())
            .with("hasPii", personal > 0)
            .with(
                "columns",
                (imported ? withJsonKeys(columns, settings) : columns)
                    .stream().map(Setting::forTemplate).toList())
            .render();
    return new Drafter.Draft(
        dataset,
        files.unused(dataset),
        text,
        sample,
        "glue://" + database + "/" + table,
        summary(glue, sample, personal) + refusal.map(why -> ", not imported").orElse(""));
  }

  /** A type that could not be parsed stands in the sample as a variant. */
  private static Setting inGluesTerms(Setting line) {
    String note = AthenaTypes.of(DataType.Primitive.VARIANT).note();
    return new Setting(
        line.name(),
        line.keys(),
        line.review().replace(note, "no spec can spell its type in Glue"));
  }

  /** The lines that say all that Terraform needs to define the table as it is. */
  private static List<String> lines(GlueTable glue, TableSettings settings) {
    List<String> lines = new ArrayList<>(List.of("location: " + Yaml.scalar(glue.location())));
    Map<String, Object> keys = new LinkedHashMap<>(settings.all());
    keys.remove("format", "parquet");
    keys.remove("layout", Partitioning.hiveStyle(glue.partitionKeys().keySet()));
    keys.keySet().removeAll(List.of("columns", "partitions"));
    keys.forEach((key, value) -> lines.add(key + ": " + flow(value)));
    if (!glue.partitionKeys().isEmpty()) {
      lines.add("partitions:");
      settings
          .partitions()
          .forEach((key, value) -> lines.add("  " + Yaml.scalar(key) + ": " + flow(value)));
    }
    if (!glue.partitionKeys().isEmpty() && !glue.projects()) {
      lines.add("register: writer # whatever has registered its partitions goes on doing so");
    }
    return lines;
  }

  private static String flow(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> entry.getKey() + ": " + flow(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value instanceof List<?> list) {
      return list.stream().map(GlueDrafter::flow).collect(Collectors.joining(", ", "[", "]"));
    }
    String text = value.toString();
    return text.matches("(?!(?i)null$)\\w[\\w/-]*") ? text : Json.minified(text);
  }

  private static List<Setting> withJsonKeys(List<Setting> columns, TableSettings settings) {
    Map<String, Setting> lines = new LinkedHashMap<>();
    columns.forEach(line -> lines.put(line.name(), line));
    settings
        .jsonKeys()
        .forEach(
            (column, key) ->
                lines.merge(
                    column,
                    new Setting(column, "json_key: " + flow(key), ""),
                    (line, more) ->
                        new Setting(column, line.keys() + ", " + more.keys(), line.review())));
    return List.copyOf(lines.values());
  }

  private static String summary(GlueTable glue, Sample sample, long personal) {
    return Names.of(glue.format())
        + ", "
        + Lines.count(sample.columns().size(), "column")
        + (glue.partitionKeys().isEmpty()
            ? ""
            : ", by " + String.join("/", glue.partitionKeys().keySet()))
        + (personal > 0 ? ", " + personal + " likely PII" : "");
  }
}
