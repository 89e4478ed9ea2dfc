package lakewright.access.iam;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lakewright.diagnostic.Position;
import lakewright.environment.Scope;
import lakewright.model.Catalog;
import lakewright.model.CatalogDatabase;
import lakewright.model.Environment;
import lakewright.model.GlueArns;
import lakewright.model.IcebergTable;
import lakewright.model.LakeGrant;
import lakewright.model.LakeTable;
import lakewright.model.Link;
import lakewright.model.S3Pattern;
import lakewright.model.S3Url;
import lakewright.model.Table;
import lakewright.spec.EnvironmentSpec;

/**
 * What one principal may do with data, as IAM rights and Lake Formation grants by the governance.
 */
public final class Entitlements {
  private final Scope scope;
  private final Catalog catalog;
  private final Environment environment;
  private final boolean forWarehouse;
  private final boolean listWholeBuckets;
  private final Rights rights;
  private final Map<String, LakeGrant> grants = new TreeMap<>();

  /** Takes whether the principal is one of the warehouse's roles. */
  public Entitlements(Scope scope, Catalog catalog, boolean forWarehouse) {
    this.catalog = catalog;
    this.scope = scope;
    this.environment = scope.environment();
    this.forWarehouse = forWarehouse;
    this.listWholeBuckets =
        forWarehouse
            && scope
                .spec()
                .orEmpty(EnvironmentSpec.REDSHIFT)
                .get(EnvironmentSpec.Redshift.LIST_WHOLE_BUCKETS);
    this.rights = new Rights(environment);
  }

  /** For rights that have nothing to do with data. */
  public Rights rights() {
    return rights;
  }

  /** Reads files straight from S3, as COPY does, whatever the governance. */
  public void readFiles(S3Url folder, Position at) {
    checkSpelling(folder, at);
    rights.readFiles(folder, listWholeBuckets);
  }

  /** Only the table's own folders, where it shares its location. */
  public void readFiles(LakeTable table) {
    for (S3Pattern folders : table.folders()) {
      checkSpelling(folders.folder().below(folders.below()), table.origin().at());
      rights.readFiles(folders, listWholeBuckets);
    }
  }

  /** Reports a folder that no policy can name. */
  public void checkSpelling(S3Url folder, Position at) {
    if (folder.prefix().chars().anyMatch(c -> c > 0xff)) {
      scope
          .problems()
          .error(
              "prefix-outside-iam",
              at,
              "an IAM policy cannot spell " + folder + ", because it holds only Latin-1 text",
              "Move the files to a folder with an ASCII name. Folders below the location may have any.");
    }
  }

  /** Takes an include list, or none for every column. Only Lake Formation can enforce a list. */
  public void read(LakeTable table, List<String> columns) {
    Link feed = catalog.feedOf(table.database()).orElse(null);
    if (feed != null) {
      read(feed, table.table(), columns);
      return;
    }
    CatalogDatabase database = CatalogDatabase.of(environment, table.database());
    rights.readCatalog(database, environment.region(), table.table());
    if (environment.usesLakeFormation()) {
      select(database, table.table(), columns, false);
    } else {
      readFiles(table);
    }
  }

  /** Sees the table's database and its entry there, and none of its rows. */
  public void seeDatabase(LakeTable table) {
    CatalogDatabase database = CatalogDatabase.of(environment, table.database());
    rights.readCatalog(database, environment.region(), table.table());
    if (environment.usesLakeFormation()) {
      grant(database, "", List.of(), List.of("DESCRIBE"), false);
    }
  }

  /**
   * Reads its entry in Glue. Lake Formation's SELECT shows that, and is all that a feed passes on.
   */
  public void seeDefinition(LakeTable table) {
    if (environment.usesLakeFormation()) {
      read(table, List.of());
    } else {
      seeDatabase(table);
    }
  }

  /** Reads all of it, and the private tables over its files. For no reader. */
  public void readForJobs(Table table) {
    catalog
        .icebergTables()
        .find(table.name())
        .ifPresentOrElse(
            iceberg -> read(iceberg, List.of()),
            () ->
                catalog
                    .lakeTables()
                    .named(table.name())
                    .glueTables()
                    .forEach(each -> read(each, List.of())));
  }

  /** Reads in the table's own catalog and, for Redshift, through its namespace's link. */
  public void read(IcebergTable table, List<String> columns) {
    rights.readCatalog(table.namespace(), environment.region(), table.table());
    if (forWarehouse) {
      catalog.linkTo(table.namespace()).ifPresent(link -> follow(link, table.table()));
    }
    if (environment.usesLakeFormation()) {
      select(table.namespace(), table.table(), columns, true);
    } else if (table.location().isPresent()) {
      readFiles(table.location().get(), table.origin().at());
    } else {
      tableBuckets().read(table.namespace(), environment.region(), table.table());
    }
  }

  /** Reads every table of a database that someone else defines. */
  public void read(Link link) {
    String region = link.region().orElse(environment.region());
    follow(link, LakeGrant.ALL_TABLES);
    rights.readCatalog(link.target(), region, LakeGrant.ALL_TABLES);
    if (environment.usesLakeFormation()) {
      select(link.target(), LakeGrant.ALL_TABLES, List.of(), false);
    } else if (link.target().isNamespace()) {
      tableBuckets().read(link.target(), region, LakeGrant.ALL_TABLES);
    } else if (link.locations().isEmpty()) {
      scope
          .problems()
          .warning(
              "link-without-locations",
              link.origin().at(),
              "under governance: iam, roles can see the tables of \""
                  + link.name()
                  + "\" but not read their files",
              "List the tables' S3 folders under locations.");
    } else {
      link.locations().forEach(folder -> readFiles(folder, link.origin().at()));
    }
  }

  /** Reads some columns of one table behind a link. Only Lake Formation can enforce that. */
  public void read(Link link, String table, List<String> columns) {
    follow(link, table);
    rights.readCatalog(link.target(), link.region().orElse(environment.region()), table);
    select(link.target(), table, columns, false);
  }

  /** Adds partitions to the catalog, listing the folders to find them. */
  public void registerPartitions(LakeTable table) {
    for (LakeTable each :
        table.partitioning().isEmpty() ? List.of(table) : table.partitionedTables()) {
      CatalogDatabase database = CatalogDatabase.of(environment, each.database());
      read(each, List.of());
      rights.addPartitions(database, each.table());
      if (environment.usesLakeFormation()) {
        grant(database, each.table(), List.of(), List.of("ALTER", "INSERT"), false);
      }
    }
  }

  /** Inserts with Athena, which writes files with the caller's own rights. */
  public void write(LakeTable table) {
    registerPartitions(table);
    checkSpelling(table.location(), table.origin().at());
    rights.writeFiles(table.location());
    rights.updateTable(CatalogDatabase.of(environment, table.database()), table.table());
  }

  /** Inserts and merges with Athena. In an ordinary bucket it uses the caller's rights to files. */
  public void write(IcebergTable table) {
    read(table, List.of());
    rights.updateTable(table.namespace(), table.table());
    if (environment.usesLakeFormation()) {
      grant(
          table.namespace(), table.table(), List.of(), List.of("ALTER", "DELETE", "INSERT"), true);
    } else if (table.inS3Tables()) {
      tableBuckets().write(table.namespace(), table.table());
    }
    table.location().ifPresent(folder -> changeFiles(folder, table.origin().at()));
  }

  /** What Glue's optimizers do with a table in an ordinary bucket. */
  public void maintain(IcebergTable table) {
    rights.allow(
        "MaintainTables",
        List.of("glue:GetTable", "glue:UpdateTable"),
        GlueArns.of(environment, table.namespace(), environment.region(), table.table()));
    grantOnTable(
        table.namespace(), table.table(), List.of("ALTER", "DELETE", "DESCRIBE", "INSERT"), true);
    if (environment.usesLakeFormation()) {
      rights.getLakeFormationData();
    } else {
      changeFiles(table.location().orElseThrow(), table.origin().at());
    }
  }

  /** With DESCRIBE on its database. Nothing is granted where IAM decides. */
  void grantOnTable(
      CatalogDatabase database, String table, List<String> permissions, boolean byScript) {
    if (environment.usesLakeFormation()) {
      grant(database, "", List.of(), List.of("DESCRIBE"), false);
      grant(database, table, List.of(), permissions, byScript);
    }
  }

  /** The Lake Formation grants, one for each object. */
  public List<LakeGrant> grantsTo(String holder, String principal) {
    return grants.values().stream()
        .map(grant -> grant.to(holder, principal, false, grant.byScript()))
        .toList();
  }

  private void changeFiles(S3Url folder, Position at) {
    checkSpelling(folder, at);
    rights.changeFiles(S3Pattern.all(folder));
  }

  private TableBucketRights tableBuckets() {
    return new TableBucketRights(environment, rights);
  }

  private void follow(Link link, String table) {
    rights.readCatalog(link.local(environment), environment.region(), table);
    if (environment.usesLakeFormation()) {
      grant(link.local(environment), "", List.of(), List.of("DESCRIBE"), false);
    }
  }

  private void select(
      CatalogDatabase database, String table, List<String> columns, boolean byScript) {
    rights.getLakeFormationData();
    grant(database, "", List.of(), List.of("DESCRIBE"), false);
    grant(database, table, columns, List.of("SELECT"), byScript);
  }

  private void grant(
      CatalogDatabase database,
      String table,
      List<String> columns,
      List<String> permissions,
      boolean byScript) {
    LakeGrant grant = new LakeGrant("", "", database, table, columns, permissions, false, byScript);
    grants.merge(
        grant.key(),
        grant,
        (first, second) -> {
          List<String> both =
              Stream.concat(first.permissions().stream(), permissions.stream())
                  .distinct()
                  .sorted()
                  .toList();
          return new LakeGrant("", "", database, table, columns, both, false, byScript);
        });
  }
}
