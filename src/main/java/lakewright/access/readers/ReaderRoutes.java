package lakewright.access.readers;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lakewright.diagnostic.Position;
import lakewright.environment.NameClaims;
import lakewright.environment.Scope;
import lakewright.model.Catalog;
import lakewright.model.Environment;
import lakewright.model.ReaderAccess.Route;
import lakewright.model.Role;
import lakewright.model.View;
import lakewright.spec.Text;

/** Gives one reader every safe route to what it reads, and reports what has none. */
final class ReaderRoutes {
  static final String TOO_MUCH =
      "Split its read list between two readers, each with a role of its own.";

  private final Reader reader;
  private final Readables readables;
  private final FoundRoutes found;
  private final RedshiftRoutes redshift;
  private final ShareRoutes share;
  private final DatasetRoutes datasets;
  private final LinkRoutes links;

  ReaderRoutes(
      Scope scope,
      Catalog catalog,
      NameClaims names,
      Reader reader,
      Readables readables,
      Optional<Environment.Athena> athena,
      ReaderFolders folders,
      ShareLinks shareLinks) {
    Sight sight = readables.sightWith(reader.clearance());
    this.reader = reader;
    this.readables = readables;
    this.found = new FoundRoutes(scope, reader, athena);
    this.redshift = new RedshiftRoutes(scope, catalog, names, reader, sight, found::add);
    this.share = new ShareRoutes(scope, reader, shareLinks);
    this.datasets = new DatasetRoutes(scope, catalog, reader, sight, found, redshift, share);
    this.links = new LinkRoutes(scope, reader, folders, found, redshift);
  }

  /** Passes over an entry that has mistakes, or needs a warehouse that is not here. */
  void add(String entry, Text item) {
    readables.dataset(entry).ifPresent(dataset -> datasets.add(dataset, item));
    readables.views().find(entry).ifPresent(view -> addView(view, item));
    readables.link(entry).ifPresent(link -> links.add(link, readables.behind(link), item));
  }

  ReaderGrants build() {
    if (reader.isShare()) {
      return new ReaderGrants(
          List.of(), share.build(), List.of(), List.of(), found.routes(), found.skipped());
    }
    if (reader.wantsRedshift() && reader.grantees().isEmpty()) {
      found.skipRedshift();
    }
    reader.role().ifPresent(redshift::allowLogIn);
    List<Role> roles =
        Stream.concat(
                redshift.schemaRole().stream(),
                reader.role().map(role -> role.build(TOO_MUCH)).stream())
            .toList();
    return new ReaderGrants(
        roles,
        Optional.empty(),
        redshift.schemas(),
        redshift.grants(),
        found.routes(),
        found.skipped());
  }

  private void addView(View view, Text item) {
    Position at = item.at();
    List<String> lacking = reader.clearance().lacking(view.pii());
    if (reader.grantees().isEmpty()) {
      found.refuseUnreachable(
          view.name(),
          "a view lives inside Redshift",
          reader.isShare() ? "Share its datasets instead." : "Add redshift_role or redshift_users.",
          at);
    } else if (!reader.takes(Route.REDSHIFT_VIEW)) {
      found.leaveOut(view.name(), "this is a view", item);
    } else if (lacking.isEmpty()) {
      redshift.addView(view, readables.views());
    } else {
      found.refuseUnsafe(
          view.name(),
          "the view reads PII of the class "
              + String.join(", ", lacking)
              + ", which any of its columns may reveal",
          Clearance.howToClear(lacking) + ", or give the reader a view that reads no such column.",
          at);
    }
  }
}
