package lakewright.access.readers;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import lakewright.access.iam.RoleBuilder;
import lakewright.diagnostic.Position;
import lakewright.environment.NameClaims;
import lakewright.environment.Scope;
import lakewright.model.Catalog;
import lakewright.model.ExternalSchema;
import lakewright.model.Grantee;
import lakewright.model.Link;
import lakewright.model.NativeTable;
import lakewright.model.ReaderAccess;
import lakewright.model.RedshiftGrant;
import lakewright.model.RedshiftGrant.Kind;
import lakewright.model.Role;
import lakewright.model.View;
import lakewright.spec.Text;
import lakewright.support.Index;
import org.jspecify.annotations.Nullable;

/**
 * One reader's routes in Redshift. Redshift grants an external schema whole, so the reader gets
 * schemas of its own, whose IAM role reads only what the reader may.
 */
final class RedshiftRoutes {
  private static final Set<String> OPEN_TO_ALL =
      Set.of("public", "pg_catalog", "information_schema");

  private final Scope scope;
  private final Catalog catalog;
  private final NameClaims names;
  private final Reader reader;
  private final Sight sight;
  private final Consumer<ReaderAccess> opened;
  private final List<ExternalSchema> created = new ArrayList<>();
  private final Set<RedshiftGrant> grants = new LinkedHashSet<>();
  private final Map<String, String> schemas = new HashMap<>();
  private final Set<String> viewsFollowed = new HashSet<>();
  private @Nullable RoleBuilder role;

  /** Takes whom to tell of each route that it opens. */
  RedshiftRoutes(
      Scope scope,
      Catalog catalog,
      NameClaims names,
      Reader reader,
      Sight sight,
      Consumer<ReaderAccess> opened) {
    this.catalog = catalog;
    this.names = names;
    this.opened = opened;
    this.scope = scope;
    this.reader = reader;
    this.sight = sight;
  }

  void addExternal(ReadableTable dataset, VisibleColumns visible) {
    String database = dataset.database().name();
    Optional<String> schema =
        dataset.database().isNamespace()
            ? catalog.linkTo(dataset.database()).map(link -> schema(link, role().arn()))
            : Optional.of(schema(database, database, role().arn(), ""));
    schema.ifPresent(
        name -> {
          dataset.entitle().accept(role().entitlements(), visible.includeList());
          record(
              dataset.name(),
              name + "." + dataset.table(),
              ReaderAccess.Route.REDSHIFT_EXTERNAL,
              role().arn(),
              visible);
        });
  }

  /** With auth: session Redshift reads as the reader's own IAM role, if it has one. */
  void addLink(LinkRead read) {
    Link link = read.link();
    if (reader.grantees().isEmpty() || !reader.takes(ReaderAccess.Route.REDSHIFT_EXTERNAL)) {
      return;
    }
    // Rights on its own role would open the link to Athena too.
    boolean session = link.auth() == Link.Auth.SESSION && reader.athenaRole().isPresent();
    RoleBuilder acting = session ? reader.role().orElseThrow() : role();
    read.entitle(acting.entitlements());
    String schema = schema(link, session ? "" : acting.arn());
    record(
        link.name(),
        schema + "." + read.table(),
        ReaderAccess.Route.REDSHIFT_EXTERNAL,
        acting.arn(),
        read.visible());
  }

  /** Returns whether the dataset has a native table of which the reader gets some column. */
  boolean addNative(String dataset) {
    NativeTable table = catalog.nativeTables().find(dataset).orElse(null);
    if (table == null
        || reader.grantees().isEmpty()
        || !reader.takes(ReaderAccess.Route.REDSHIFT_TABLE)) {
      return false;
    }
    VisibleColumns visible = sight.of(table);
    if (!visible.shown().isEmpty()) {
      select(dataset, table.schema(), table.table(), ReaderAccess.Route.REDSHIFT_TABLE, visible);
    }
    return !visible.shown().isEmpty();
  }

  /** Always whole: a late-binding view takes no column grants. */
  void addView(View view, Index<View> views) {
    select(
        view.name(),
        view.schema(),
        view.view(),
        ReaderAccess.Route.REDSHIFT_VIEW,
        VisibleColumns.whole(view.columns(), view.pii()));
    if (!view.materialized()) {
      allowTemporaryTables();
      openSchemasBehind(view, views);
    }
  }

  /**
   * Redshift resolves a late-binding view's names as the user who asks. USAGE shows no table,
   * except on an external schema, which one that is not ours may be too.
   */
  private void openSchemasBehind(View view, Index<View> views) {
    if (view.materialized() || !viewsFollowed.add(view.name())) {
      return;
    }
    Set<String> closed = new TreeSet<>();
    for (View.Source source : view.sources()) {
      Optional<View> inner = views.find(source.entry());
      Optional<String> ours =
          inner
              .map(View::schema)
              .or(() -> catalog.nativeTables().find(source.entry()).map(NativeTable::schema));
      if (!source.external() && ours.equals(Optional.of(source.schema()))) {
        grant(Kind.SCHEMA, source.schema(), "USAGE");
        inner.ifPresent(each -> openSchemasBehind(each, views));
      } else if (!OPEN_TO_ALL.contains(source.schema()) && closed.add(source.schema())) {
        warnOfClosedSchema(view, source);
      }
    }
  }

  private void warnOfClosedSchema(View view, View.Source source) {
    String materialize =
        "Remove materialized: false from the view, as its stored rows need no such right";
    scope
        .problems()
        .warning(
            "unconfirmed-view",
            reader.origin().at(),
            "Redshift is reported to refuse a query of the late-binding view \""
                + view.name()
                + "\" without USAGE on "
                + source.schema()
                + ", which "
                + reader.name()
                + " does not get: "
                + (source.external()
                    ? "it would show every table there"
                    : "the schema is not ours"),
            materialize
                + (source.external()
                    ? ", or let it read a native table."
                    : ", or grant that yourself if the schema is not an external one."));
  }

  /** The role of its external schemas, if it has any. */
  Optional<Role> schemaRole() {
    return Optional.ofNullable(role).map(builder -> builder.build(ReaderRoutes.TOO_MUCH));
  }

  List<ExternalSchema> schemas() {
    return List.copyOf(created);
  }

  /** With the memberships of its role, once that has any right. */
  List<RedshiftGrant> grants() {
    if (grants.isEmpty()) {
      return List.of();
    }
    String held = reader.grantees().get(0).name();
    return Stream.concat(
            grants.stream(),
            reader.members().stream().map(user -> RedshiftGrant.on(user, Kind.MEMBERSHIP, held)))
        .toList();
  }

  /**
   * Only where the spec names the role's own database user: logging in opens all that PUBLIC has.
   */
  void allowLogIn(RoleBuilder own) {
    Grantee user = Grantee.ofIamRole(Role.nameIn(own.arn()));
    if (!grants.isEmpty()
        && (reader.grantees().contains(user) || reader.members().contains(user))) {
      own.entitlements().rights().logIn(scope.environment().warehouse().orElseThrow());
    }
  }

  private void select(
      String entry, String schema, String name, ReaderAccess.Route route, VisibleColumns visible) {
    grant(Kind.SCHEMA, schema, "USAGE");
    for (Grantee grantee : reader.grantees()) {
      grants.add(
          RedshiftGrant.onRelation(
              grantee, schema, name, List.of("SELECT"), visible.includeList()));
    }
    record(entry, schema + "." + name, route, "", visible);
  }

  private String schema(Link link, String roleArn) {
    return schema(
        link.name(),
        link.database(),
        roleArn,
        link.schemaCatalogId(scope.environment(), roleArn.isEmpty()));
  }

  private String schema(String name, String database, String roleArn, String catalogId) {
    return schemas.computeIfAbsent(
        database,
        unused -> {
          String schema = ExternalSchema.nameFor(name, reader.key());
          Position at = reader.origin().at();
          if (scope.values().redshiftName(new Text(schema, at)).isPresent()
              && names.claimExternalSchema(schema, at)) {
            created.add(
                new ExternalSchema(
                    reader.origin(), schema, database, roleArn, catalogId, reader.name()));
          }
          grant(Kind.EXTERNAL_SCHEMA, schema, "USAGE");
          allowTemporaryTables();
          return schema;
        });
  }

  /** A query on an external table needs them. */
  private void allowTemporaryTables() {
    grant(Kind.DATABASE, scope.environment().warehouse().orElseThrow().database(), "TEMP");
  }

  private void grant(Kind kind, String name, String privilege) {
    reader.grantees().forEach(each -> grants.add(RedshiftGrant.on(each, kind, name, privilege)));
  }

  private void record(
      String entry,
      String object,
      ReaderAccess.Route route,
      String iamRole,
      VisibleColumns visible) {
    for (Grantee grantee : reader.grantees()) {
      opened.accept(
          reader.access(grantee.named(), entry, object, route, iamRole, Optional.empty(), visible));
    }
  }

  private RoleBuilder role() {
    if (role == null) {
      role =
          RoleBuilder.forWarehouse(
              scope,
              catalog,
              reader.origin(),
              reader.key() + "-redshift",
              "Lets the external schemas of " + reader.name() + " read the lake.");
    }
    return role;
  }
}
