package lakewright.access.readers;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import lakewright.diagnostic.Position;
import lakewright.environment.Scope;
import lakewright.model.Column;
import lakewright.model.Link;
import lakewright.model.ReaderAccess.Route;
import lakewright.spec.Text;

/** Chooses one reader's routes to linked databases. */
final class LinkRoutes {
  private final Scope scope;
  private final Reader reader;
  private final ReaderFolders folders;
  private final FoundRoutes found;
  private final RedshiftRoutes redshift;

  LinkRoutes(
      Scope scope,
      Reader reader,
      ReaderFolders folders,
      FoundRoutes found,
      RedshiftRoutes redshift) {
    this.scope = scope;
    this.reader = reader;
    this.folders = folders;
    this.found = found;
    this.redshift = redshift;
  }

  /** Takes the tables behind it, if it is read table by table. */
  void add(Link link, Optional<List<LinkedTables.Reached>> tables, Text item) {
    Position at = item.at();
    if (reader.isShare()) {
      found.refuseUnreachable(
          link.name(), "only its owner can share a linked database", "Take it off the list.", at);
    } else if (!reader.takes(Route.ATHENA) && !reader.takes(Route.REDSHIFT_EXTERNAL)) {
      found.leaveOut(link.name(), "this is a link", item);
    } else if (link.region().isPresent()
        && !reader.grantees().isEmpty()
        && reader.athenaRole().isEmpty()) {
      found.refuseUnreachable(
          link.name(),
          "Redshift does not follow a link to another region",
          FoundRoutes.USE_ATHENA,
          at);
    } else {
      folders.checkLink(link);
      for (LinkRead read :
          tables
              .map(known -> cleared(link, known, at))
              .orElse(List.of(LinkRead.whole(link, List.of())))) {
        reader
            .athenaRole()
            .ifPresent(
                role -> {
                  read.entitle(role.entitlements());
                  found.addAthena(
                      role, link.name(), link.database() + "." + read.table(), read.visible());
                });
        if (link.region().isEmpty()) {
          redshift.addLink(read);
        }
      }
    }
  }

  /**
   * A link to our own PII is granted table by table, as the tables would be in their own
   * environment.
   */
  private List<LinkRead> cleared(Link link, List<LinkedTables.Reached> tables, Position at) {
    List<LinkRead> reads = new ArrayList<>();
    Set<String> classes = new TreeSet<>();
    for (LinkedTables.Reached reached : tables) {
      ReadableTable table = reached.table();
      VisibleColumns visible =
          reader.clearance().filter(table.columns(), Column::catalogName, each -> each);
      Optional<String> obstacle = table.obstacle(visible, reached.byColumn());
      if (obstacle.isEmpty()) {
        reads.add(new LinkRead(link, table.table(), visible));
        classes.addAll(visible.pii());
      } else if (reached.byColumn()) {
        found.skip(
            link.name(), "access to " + table.table() + " for " + reader.name(), obstacle.get());
      } else {
        found.refuseUnsafe(
            link.name(),
            "it leads to the dataset " + table.name() + ", where " + obstacle.get(),
            Clearance.howToClear(visible.lacking())
                + ", or set governance: lake-formation in both environments, or take "
                + link.name()
                + " off its list.",
            at);
      }
    }
    boolean shared = tables.isEmpty() || tables.stream().anyMatch(LinkedTables.Reached::shared);
    return (reader.clearance().everything() && !shared) || !scope.environment().usesLakeFormation()
        ? List.of(LinkRead.whole(link, List.copyOf(classes)))
        : reads;
  }
}
