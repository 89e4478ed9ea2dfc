package lakewright.catalog.lake;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import lakewright.environment.NameClaims;
import lakewright.environment.Scope;
import lakewright.model.CatalogDatabase;
import lakewright.model.Database;
import lakewright.model.IcebergTable;
import lakewright.model.Link;
import lakewright.model.Origin;
import lakewright.model.PhysicalName;
import lakewright.model.S3Url;
import lakewright.spec.EntryKind;
import lakewright.spec.LinkSpec;
import lakewright.spec.NamespaceSpec;
import lakewright.spec.Section;
import lakewright.support.Index;

/** Makes a resource link for each of our namespaces and each entry under {@code links:}. */
public final class LinkResolver {
  private static final Pattern TABLE_BUCKET =
      Pattern.compile(
          "(?!xn--|sthree-|amzn-s3-demo-|aws)[a-z0-9][a-z0-9-]{1,61}[a-z0-9](?<!-s3alias|--ol-s3|--x-s3|--table-s3)");
  private static final Pattern NAMESPACE =
      Pattern.compile("(?!aws)[a-z0-9]([a-z0-9_]{0,253}[a-z0-9])?");

  private final Scope scope;
  private final Index<Database> databases;
  private final List<IcebergTable> icebergTables;
  private final NameClaims names;
  private final Map<String, Link> links = new TreeMap<>();

  private LinkResolver(
      Scope scope, Index<Database> databases, List<IcebergTable> icebergTables, NameClaims names) {
    this.scope = scope;
    this.databases = databases;
    this.icebergTables = icebergTables;
    this.names = names;
  }

  public static Index<Link> resolve(
      Scope scope, Index<Database> databases, List<IcebergTable> icebergTables, NameClaims names) {
    LinkResolver resolver = new LinkResolver(scope, databases, icebergTables, names);
    resolver.linkNamespaces();
    resolver.linkEntries();
    return Index.of(resolver.links);
  }

  /** Redshift's external schemas see only the default catalog, where the link stands in. */
  private void linkNamespaces() {
    Set<CatalogDatabase> linked = new HashSet<>();
    for (IcebergTable table : icebergTables) {
      if (linked.add(table.namespace())) {
        add(
            new Link(
                new Origin(table.schema(), table.origin().file(), table.origin().at()),
                Link.catalogName(table.schema()),
                table.namespace(),
                Optional.empty(),
                Link.Auth.ROLE,
                true,
                List.of()));
      }
    }
  }

  private void linkEntries() {
    for (Section spec : scope.entries(EntryKind.LINKS)) {
      String account =
          scope
              .values()
              .text(spec, LinkSpec.ACCOUNT)
              .flatMap(scope.values()::account)
              .orElse(scope.environment().account());
      Optional<String> region =
          scope
              .values()
              .text(spec, LinkSpec.REGION)
              .flatMap(scope.values()::region)
              .filter(other -> !other.equals(scope.environment().region()));
      List<S3Url> locations =
          scope.values().texts(spec, LinkSpec.LOCATIONS).stream()
              .flatMap(text -> scope.values().folder(text).stream())
              .toList();
      target(spec, account, region.isEmpty())
          .ifPresent(
              target ->
                  add(
                      new Link(
                          scope.origin(spec),
                          Link.catalogName(spec.name()),
                          target,
                          region,
                          spec.get(LinkSpec.AUTH),
                          false,
                          locations)));
    }
  }

  private void add(Link link) {
    if (databases.has(link.database())) {
      scope
          .problems()
          .error(
              "name-clash",
              link.origin().at(),
              "the link " + link.database() + " has the name of a database",
              "Give one of them another name.");
    } else if (names.claim(PhysicalName.Kind.RESOURCE_LINK, link.database(), link.origin().at())) {
      links.put(link.database(), link);
    }
  }

  public static Optional<CatalogDatabase> namespace(Scope scope, Section spec, String account) {
    Optional<String> bucket =
        scope
            .values()
            .matching(
                spec,
                NamespaceSpec.BUCKET,
                TABLE_BUCKET,
                "a table bucket",
                "3 to 63 lower-case letters, digits and inner hyphens, not starting with aws");
    Optional<String> name =
        scope
            .values()
            .matching(
                spec,
                NamespaceSpec.NAMESPACE,
                NAMESPACE,
                "a namespace",
                "lower-case letters, digits and inner underscores, not starting with aws");
    return bucket.flatMap(
        inBucket -> name.map(namespace -> new CatalogDatabase(account, inBucket, namespace)));
  }

  private Optional<CatalogDatabase> target(Section spec, String account, boolean inOurRegion) {
    boolean namespace = spec.has(LinkSpec.S3_TABLE);
    if (namespace == spec.has(LinkSpec.DATABASE)) {
      scope
          .problems()
          .error(
              namespace ? "conflicting-keys" : "missing-key",
              spec.at(),
              "a link has either a database or an s3_table",
              "Give exactly one of them.");
      return Optional.empty();
    }
    Optional<CatalogDatabase> target =
        namespace
            ? namespace(scope, spec.get(LinkSpec.S3_TABLE), account)
            : scope
                .values()
                .text(spec, LinkSpec.DATABASE)
                .flatMap(scope.values()::glueName)
                .map(name -> new CatalogDatabase(account, "", name));
    if (target.isPresent() && isOurs(target.get()) && inOurRegion) {
      scope
          .problems()
          .error(
              "link-to-own-database",
              spec.at(),
              "a link shows every table and column of "
                  + target.get().name()
                  + ", which holds this project's datasets",
              "Remove the link, and name the datasets instead.");
      return Optional.empty();
    }
    return target;
  }

  private boolean isOurs(CatalogDatabase target) {
    return target.account().equals(scope.environment().account())
        && (target.isNamespace()
            ? icebergTables.stream().anyMatch(table -> table.namespace().equals(target))
            : databases.has(target.name()));
  }
}
