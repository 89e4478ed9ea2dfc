package lakewright.access.writers;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import lakewright.access.iam.RoleBuilder;
import lakewright.access.iam.Trust;
import lakewright.access.iam.WriteRights;
import lakewright.access.readers.ExistingRoles;
import lakewright.access.readers.Readers;
import lakewright.catalog.EnvironmentCatalog;
import lakewright.catalog.WholeDatabases;
import lakewright.environment.Scope;
import lakewright.environment.SpecValues;
import lakewright.model.Catalog;
import lakewright.model.Column;
import lakewright.model.FileFormat;
import lakewright.model.Jobs;
import lakewright.model.LakeTable;
import lakewright.model.Origin;
import lakewright.model.Policy;
import lakewright.model.Role;
import lakewright.model.S3Url;
import lakewright.model.Table;
import lakewright.model.Writer;
import lakewright.naming.Names;
import lakewright.schema.Schemas;
import lakewright.spec.EntryKind;
import lakewright.spec.References;
import lakewright.spec.Section;
import lakewright.spec.Text;
import lakewright.spec.WriterSpec;

/** Turns each entry under writers into a role with rights to its datasets. */
public final class WriterResolver {
  private final Scope scope;
  private final Schemas schemas;
  private final Catalog catalog;
  private final Section spec;
  private final Optional<Writer.Service> service;

  private record Resolved(Writer writer, Role role) {}

  private WriterResolver(Scope scope, Schemas schemas, Catalog catalog, Section spec) {
    this.scope = scope;
    this.schemas = schemas;
    this.catalog = catalog;
    this.spec = spec;
    this.service = spec.find(WriterSpec.SERVICE);
  }

  /** Takes the other environments, the roles of loads and pipelines, and what readers get. */
  public static Writers resolve(
      Scope scope,
      Schemas schemas,
      Catalog catalog,
      Jobs jobs,
      List<EnvironmentCatalog> others,
      List<Role> jobRoles,
      Readers readers) {
    List<Section> specs = scope.entries(EntryKind.WRITERS);
    if (specs.isEmpty()) {
      return new Writers(List.of(), List.of());
    }
    WholeDatabases databases = new WholeDatabases(scope, catalog);
    List<Table> inBuckets = catalog.inBuckets(jobs);
    TakenFolders taken = new TakenFolders(scope, catalog, inBuckets, others, readers.results());
    List<Resolved> resolved =
        scope.attemptEach(
            specs,
            (Scope own, Section spec) ->
                new WriterResolver(own, schemas, catalog, spec)
                    .resolve(databases, inBuckets, taken));
    List<Writer> writers = resolved.stream().map(Resolved::writer).toList();
    SharedRoles.check(scope, writers, jobRoles, readers.routes());
    return new Writers(writers, resolved.stream().map(Resolved::role).toList());
  }

  private Optional<Resolved> resolve(
      WholeDatabases databases, List<Table> inBuckets, TakenFolders taken) {
    SortedMap<String, Table> tables = tables(databases);
    List<S3Url> folders = new ExtraFolders(scope, inBuckets, spec, taken).besides(tables.values());
    checkSharedLocations(tables.keySet());
    RoleBuilder role = role().orElse(null);
    if (role == null) {
      return Optional.empty();
    }
    WriteRights rights = new WriteRights(scope.environment(), role.entitlements(), service);
    for (String name : tables.keySet()) {
      catalog.lakeTables().find(name).ifPresent(rights::write);
      catalog.icebergTables().find(name).ifPresent(rights::write);
    }
    folders.forEach(folder -> rights.write(folder, spec.at(WriterSpec.FOLDERS)));
    return Optional.of(
        new Resolved(
            new Writer(
                scope.origin(spec),
                role.arn(),
                service,
                tables.values().stream().map(this::target).toList(),
                folders),
            role.build("Split its datasets between two writers, each with a role of its own.")));
  }

  /** A dataset that is only in other environments is left out. */
  private SortedMap<String, Table> tables(WholeDatabases databases) {
    SortedMap<String, Table> tables = new TreeMap<>();
    for (Text item : scope.values().texts(spec, WriterSpec.WRITE)) {
      List<String> names =
          WholeDatabases.isNamedBy(item)
              ? databases.entries(item)
              : References.find(scope.specs(), item, scope.problems(), EntryKind.DATASETS).stream()
                  .map(Section::name)
                  .toList();
      for (String name : names) {
        if (scope.specs().entry(EntryKind.LINKS, name).isPresent()) {
          refuse(
              item,
              "\"" + name + "\" is a link, whose owner grants the rights to write",
              "Name datasets.");
        } else if (catalog.isFed(name)) {
          refuse(
              item,
              "\"" + name + "\" lives in the environment that feeds " + scope.environment().name(),
              "Limit the writer to that one with environments.");
        }
        catalog
            .dataset(name)
            .filter(table -> canWrite(table, item))
            .ifPresent(table -> tables.put(name, table));
      }
    }
    return tables;
  }

  private boolean canWrite(Table table, Text item) {
    FileFormat format =
        table.match(
            LakeTable::format, iceberg -> FileFormat.ICEBERG, inRedshift -> FileFormat.PARQUET);
    boolean able =
        switch (service.orElse(Writer.Service.GLUE)) {
          case GLUE -> true;
          case DMS -> format == FileFormat.PARQUET || format == FileFormat.CSV;
          case FIREHOSE -> format != FileFormat.DELTA;
        };
    if (!able) {
      refuse(
          item,
          "\""
              + table.name()
              + "\" is "
              + Names.of(format)
              + ", which "
              + Names.of(service.orElseThrow())
              + " does not write",
          "Let it write a dataset of Parquet files, and fill this one from that.");
    } else if (format == FileFormat.ICEBERG
        && service.equals(Optional.of(Writer.Service.FIREHOSE))
        && !spec.has(WriterSpec.FOLDERS)) {
      refuse(
          item,
          "Firehose needs a folder for the records that the Iceberg table \""
              + table.name()
              + "\" does not take",
          "List the stream's error folder under folders.");
    }
    return able;
  }

  /**
   * Lake Formation lets whoever adds partitions put one anywhere below the table's location, and
   * then serves its files as that table's [LF: access-control-underlying-data].
   */
  private void checkSharedLocations(Set<String> written) {
    if (!scope.environment().usesLakeFormation()
        || service.orElse(Writer.Service.GLUE) != Writer.Service.GLUE) {
      return;
    }
    List<LakeTable> sharing =
        catalog.lakeTables().among(List.copyOf(written)).stream()
            .filter(table -> table.folders().stream().anyMatch(own -> !own.below().isEmpty()))
            .toList();
    for (LakeTable table : sharing) {
      catalog.inBuckets().stream()
          .filter(other -> !written.contains(other.name()))
          .filter(other -> other.folder().orElseThrow().overlaps(table.location()))
          .filter(
              other -> !target(other).pii().isEmpty() || !schemas.unseenPii(other.name()).isEmpty())
          .findFirst()
          .ifPresent(
              other ->
                  scope
                      .problems()
                      .error(
                          "pii-exposed",
                          spec.at(WriterSpec.WRITE),
                          "the writer "
                              + spec.name()
                              + " could read the PII of \""
                              + other.name()
                              + "\" through a partition of \""
                              + table.name()
                              + "\", which shares its location",
                          "Let it write both, or give each a location of its own."));
    }
  }

  private void refuse(Text item, String problem, String remedy) {
    scope.problems().error("unwritable-target", item.at(), problem, remedy);
  }

  private Writer.Target target(Table table) {
    SortedMap<String, List<String>> pii = new TreeMap<>(schemas.piiOnlyInFiles(table.name()));
    table.allColumns().stream()
        .filter(column -> !column.pii().isEmpty())
        .forEach(column -> pii.put(column.catalogName(), column.pii()));
    return new Writer.Target(
        table.name(),
        table.shown(),
        table.folder().isEmpty(),
        table.allColumns().stream().map(Column::catalogName).toList(),
        pii);
  }

  private Optional<RoleBuilder> role() {
    Origin origin = scope.origin(spec);
    String key = Writer.key(spec.name());
    String description = "The writer " + spec.name() + ".";
    if (spec.has(WriterSpec.ROLE)) {
      boolean attach = spec.get(WriterSpec.ATTACH);
      return ExistingRoles.arn(
              scope, spec, WriterSpec.ROLE, scope.environment().usesLakeFormation())
          .filter(this::isHere)
          .map(
              arn ->
                  RoleBuilder.existing(
                      scope, catalog, origin, key, description, arn, attach, false));
    }
    if (service.isEmpty()) {
      scope
          .problems()
          .error(
              "missing-key",
              spec.at(),
              "nothing says who \"" + spec.name() + "\" is",
              "Add role for one that exists, or service to create one.");
    } else if (spec.has(WriterSpec.ATTACH)) {
      scope
          .problems()
          .error(
              "conflicting-keys",
              spec.at(WriterSpec.ATTACH),
              "attach is for a writer with role",
              "Remove it.");
    }
    return service.map(
        assuming -> RoleBuilder.created(scope, catalog, origin, key, description, trust(assuming)));
  }

  private boolean isHere(String arn) {
    String account = scope.environment().account();
    boolean here = SpecValues.accountOf(arn).equals(account);
    if (!here) {
      scope
          .problems()
          .error(
              "wrong-account",
              spec.at(WriterSpec.ROLE),
              "the role is not in account " + account,
              "Write ${account} in the ARN. A producer in another account assumes a role of this one.");
    }
    return here;
  }

  /** Of the three, only DMS's guide shows a condition for every use of such a role. */
  private Policy trust(Writer.Service assuming) {
    List<String> principal = List.of(Names.of(assuming));
    return assuming == Writer.Service.DMS
        ? Trust.services(principal, Trust.fromOurAccount(scope.environment()))
        : Trust.services(principal);
  }
}
