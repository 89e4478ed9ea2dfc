package lakewright.emit.report;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lakewright.emit.Artifact;
import lakewright.model.Column;
import lakewright.model.Deployment;
import lakewright.model.IcebergTable;
import lakewright.model.LakeTable;
import lakewright.model.NativeTable;
import lakewright.model.Origin;
import lakewright.model.Table;
import lakewright.model.View;
import lakewright.naming.Names;
import lakewright.render.Lines;
import lakewright.render.YamlText;

/**
 * Describes the environment's tables to dbt: a source for each Redshift schema and Glue database.
 */
public final class DbtSourcesEmitter {
  private static final Set<String> NOT_TEXT =
      Set.of("null", "true", "false", "yes", "no", "on", "off", "y", "n");
  private static final Pattern JINJA = Pattern.compile("\\{(?=[{%#])");

  private final Map<Source, Map<String, Relation>> sources =
      new TreeMap<>(
          Comparator.comparing(Source::adapter)
              .reversed()
              .thenComparing(Source::schema)
              .thenComparing(Source::database));
  private final StringBuilder text = new StringBuilder();

  /** The database is Redshift's, or Athena's catalog. */
  private record Source(String adapter, String database, String schema) {}

  private record Relation(String description, List<String> pii, List<Field> fields) {}

  private record Field(String name, String description, List<String> pii) {
    static Field of(String name, Column column) {
      return new Field(name, column.comment(), column.pii());
    }
  }

  private DbtSourcesEmitter() {}

  public static List<Artifact> emit(Deployment deployment) {
    DbtSourcesEmitter emitter = new DbtSourcesEmitter();
    deployment
        .environment()
        .warehouse()
        .ifPresent(warehouse -> emitter.addWarehouse(warehouse.database(), deployment));
    for (LakeTable table : deployment.catalog().lakeTables()) {
      emitter.addLake("awsdatacatalog", table, table.comment());
    }
    for (IcebergTable table : deployment.catalog().icebergTables()) {
      emitter.addLake(
          table.inS3Tables() ? table.namespace().catalog() : "awsdatacatalog",
          table,
          table.comment());
    }
    return emitter.sources.isEmpty()
        ? List.of()
        : List.of(
            new Artifact("dbt/sources.yml", emitter.write(deployment.environment().origin())));
  }

  private void addWarehouse(String database, Deployment deployment) {
    for (NativeTable table : deployment.catalog().nativeTables()) {
      add(
          new Source("redshift", database, table.schema()),
          table.table(),
          table.comment(),
          table.columns().stream()
              .map(column -> Field.of(column.name(), column.source()))
              .toList());
    }
    for (View view : deployment.jobs().views()) {
      // Any column of a view may reveal what it reads, so the classes are the whole view's.
      tablesOf(new Source("redshift", database, view.schema()))
          .put(
              view.view(),
              new Relation(
                  "",
                  view.pii(),
                  view.columns().stream().map(name -> new Field(name, "", List.of())).toList()));
    }
  }

  private void addLake(String catalog, Table table, String description) {
    add(
        new Source("athena", catalog, table.schema()),
        table.table(),
        description,
        table.allColumns().stream().map(column -> Field.of(column.catalogName(), column)).toList());
  }

  private void add(Source source, String table, String description, List<Field> fields) {
    Set<String> pii = new TreeSet<>();
    fields.forEach(field -> field.pii().forEach(pii::add));
    tablesOf(source).put(table, new Relation(description, List.copyOf(pii), fields));
  }

  private Map<String, Relation> tablesOf(Source source) {
    return sources.computeIfAbsent(source, unused -> new TreeMap<>());
  }

  private String write(Origin origin) {
    text.append("# ").append(Lines.origin(origin.file())).append("\nversion: 2\n\nsources:\n");
    Set<String> names = new HashSet<>();
    sources.forEach(
        (source, tables) -> {
          String name =
              Names.unused(
                  source.schema() + (source.adapter().equals("athena") ? "_lake" : ""), names);
          names.add(name);
          line("  - name: ", scalar(name));
          line("    database: ", scalar(source.database()));
          line("    schema: ", scalar(source.schema()));
          line("    quoting: ", "{schema: true, identifier: true}");
          line("    config:", "");
          line(
              "      enabled: ", "\"{{ (target.type == '" + source.adapter() + "') | as_bool }}\"");
          line("    tables:", "");
          tables.forEach(this::write);
        });
    return text.toString();
  }

  private void write(String name, Relation table) {
    line("      - name: ", scalar(name));
    describe("        ", table.description(), table.pii());
    if (!table.fields().isEmpty()) {
      line("        columns:", "");
    }
    for (Field field : table.fields()) {
      line("          - name: ", scalar(field.name()));
      line("            quote: ", "true");
      describe("            ", field.description(), field.pii());
    }
  }

  private void describe(String indent, String description, List<String> pii) {
    if (!description.isEmpty()) {
      line(indent + "description: ", scalar(description));
    }
    if (!pii.isEmpty()) {
      line(
          indent + "config: ",
          pii.stream()
              .map(DbtSourcesEmitter::scalar)
              .collect(Collectors.joining(", ", "{meta: {pii: [", "]}}")));
    }
  }

  private void line(String start, String value) {
    text.append(start).append(value).append('\n');
  }

  /**
   * dbt renders each text as a Jinja template, so a brace that would open a tag is printed by one.
   */
  private static String scalar(String value) {
    boolean plain =
        Names.isPlain(value)
            && !Character.isDigit(value.charAt(0))
            && Names.fold(value).equals(value)
            && !NOT_TEXT.contains(value);
    return plain ? value : YamlText.quoted(JINJA.matcher(value).replaceAll("{{ '{' }}"));
  }
}
