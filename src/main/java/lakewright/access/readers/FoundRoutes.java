package lakewright.access.readers;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import lakewright.access.iam.RoleBuilder;
import lakewright.catalog.WholeDatabases;
import lakewright.diagnostic.Position;
import lakewright.environment.Scope;
import lakewright.model.Environment;
import lakewright.model.ReaderAccess;
import lakewright.model.ReaderAccess.Route;
import lakewright.model.Skipped;
import lakewright.naming.Names;
import lakewright.spec.Text;

/** The routes that one reader has got so far. It also reports the entries that have none. */
final class FoundRoutes {
  static final String USE_ATHENA = "Add role or trust, so that it reads with Athena.";

  private final Scope scope;
  private final Reader reader;
  private final Optional<Environment.Athena> athena;
  private final List<ReaderAccess> routes = new ArrayList<>();
  private final List<Skipped> skipped = new ArrayList<>();

  FoundRoutes(Scope scope, Reader reader, Optional<Environment.Athena> athena) {
    this.scope = scope;
    this.reader = reader;
    this.athena = athena;
  }

  List<ReaderAccess> routes() {
    return List.copyOf(routes);
  }

  List<Skipped> skipped() {
    return List.copyOf(skipped);
  }

  void add(ReaderAccess route) {
    routes.add(route);
  }

  void addAthena(RoleBuilder role, String entry, String object, VisibleColumns visible) {
    routes.add(reader.access(role.arn(), entry, object, Route.ATHENA, role.arn(), athena, visible));
  }

  void skip(String entry, String what, String cause) {
    skipped.add(new Skipped(entry, what, cause));
  }

  void skipRedshift() {
    skipped.add(Skipped.withoutWarehouse(reader.name(), "its Redshift grants"));
  }

  /** A NAME.* may include what the reader's routes do not reach. Naming that is a mistake. */
  void leaveOut(String entry, String lack, Text item) {
    if (reader.wantsRedshift() && reader.grantees().isEmpty()) {
      return;
    }
    String cause =
        "its routes are "
            + reader.limits().routes().stream().map(Names::of).collect(Collectors.joining(" and "))
            + ", and "
            + lack;
    if (WholeDatabases.isNamedBy(item)) {
      skip(entry, "access for " + reader.name(), cause);
    } else {
      refuseUnreachable(entry, cause, "Add a route, or take it off the list.", item.at());
    }
  }

  void refuseUnsafe(String entry, String cause, String remedy, Position at) {
    scope
        .problems()
        .error(
            "pii-exposed",
            at,
            reader.name()
                + " has no safe route to "
                + entry
                + " in "
                + scope.environment().name()
                + ": "
                + cause,
            remedy);
  }

  void refuseUnreachable(String entry, String cause, String remedy, Position at) {
    scope
        .problems()
        .error("no-route", at, reader.name() + " cannot reach " + entry + ": " + cause, remedy);
  }
}
