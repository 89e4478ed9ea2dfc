package lakewright.plan.migration;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import lakewright.model.CatalogDatabase;
import lakewright.model.Deployment;
import lakewright.model.Environment;
import lakewright.model.LakeGrant;
import lakewright.model.Origin;
import lakewright.model.RedshiftGrant;
import lakewright.model.history.Grants;
import lakewright.model.history.History;
import lakewright.model.history.State;
import lakewright.model.history.Track;
import lakewright.plan.Action;
import lakewright.plan.Step;
import lakewright.plan.redshift.GrantSql;
import lakewright.plan.redshift.Scripts;

/** Takes back the grants that apply.sh once made and the specs no longer have. */
final class Revokes {
  private Revokes() {}

  static List<Step> steps(Deployment deployment) {
    List<Step> steps = new ArrayList<>();
    Map<String, List<RedshiftGrant>> byGrantee = new TreeMap<>();
    for (History.Entry entry : deployment.history().entries()) {
      if (entry.track().kind() == Track.Kind.ICEBERG_TABLE) {
        steps.addAll(inLakeFormation(entry, deployment.environment()));
      } else {
        inRedshift(entry.track())
            .forEach(
                grant ->
                    byGrantee
                        .computeIfAbsent(grant.grantee().key(), key -> new ArrayList<>())
                        .add(grant));
      }
    }
    Origin origin = deployment.environment().origin();
    byGrantee.forEach(
        (key, grants) -> {
          Set<String> statements =
              grants.stream().map(GrantSql::revoke).collect(Collectors.toCollection(TreeSet::new));
          Action sql =
              Scripts.of(
                  "redshift/revokes/" + key + ".sql",
                  Part.RECORDS,
                  "Run each on its own: in an account that never had the grant, its object may not exist.",
                  statements,
                  Action.Transaction.NONE);
          steps.add(
              Step.of(
                      "revoke:" + key,
                      "Revoke from " + grants.get(0).grantee().described(),
                      origin,
                      Step.Phase.REVOKE,
                      sql)
                  .tolerating(List.of("does not exist")));
        });
    return steps;
  }

  private static List<RedshiftGrant> inRedshift(Track track) {
    State state = track.state();
    if (track.kind() == Track.Kind.GRANT) {
      return List.of(Grants.redshift(state));
    }
    return track.revoked().stream()
        .filter(grant -> !track.isDropped() && !track.granted().contains(grant))
        .map(
            grant ->
                RedshiftGrant.onRelation(
                    Grants.grantee(grant),
                    state.get(State.SCHEMA),
                    state.get(State.NAME),
                    List.of(),
                    List.of()))
        .toList();
  }

  /** Once only, because the principal may keep other rights on the table. */
  private static List<Step> inLakeFormation(History.Entry entry, Environment environment) {
    Track track = entry.track();
    State state = track.state();
    CatalogDatabase namespace = state.namespace(environment);
    Function<Map<String, String>, LakeGrant> read =
        stored -> Grants.lake(stored, namespace, state.get(State.NAME));
    List<LakeGrant> current = track.granted().stream().map(read).toList();
    Map<String, Step> steps = new LinkedHashMap<>();
    for (LakeGrant former :
        track.isDropped() ? List.<LakeGrant>of() : track.revoked().stream().map(read).toList()) {
      lost(former, current, state)
          .ifPresent(
              grant -> {
                // Counted, so that a right which is granted and revoked again is revoked again.
                long times =
                    track.revoked().stream()
                        .map(read)
                        .filter(other -> other.principal().equals(grant.principal()))
                        .count();
                String hash = Track.hash(List.of(grant.apiInput(), times));
                String name = grant.holder() + "-" + hash.substring(0, 8);
                Action revoke =
                    Action.Api.of(
                        "lakeformation",
                        "revoke-permissions",
                        "lakeformation/revokes/" + track.id() + "/" + name + ".json",
                        grant.apiInput());
                steps.put(
                    name,
                    Step.of(
                            "lake-revoke:" + track.id() + ":" + name,
                            "Revoke a former grant of "
                                + grant.holder()
                                + " on "
                                + namespace.name()
                                + "."
                                + grant.table(),
                            entry.origin(),
                            Step.Phase.REVOKE,
                            revoke)
                        .tolerating(
                            List.of(
                                "No permissions revoked",
                                "Invalid principal",
                                "EntityNotFoundException"))
                        .tracked(
                            Migrations.once(Migrations.object(track) + "/revoke/" + name, hash)));
              });
    }
    return List.copyOf(steps.values());
  }

  /**
   * The part of a former grant that today's do not repeat, without columns that the table has lost.
   */
  private static Optional<LakeGrant> lost(LakeGrant former, List<LakeGrant> current, State table) {
    Optional<LakeGrant> kept =
        current.stream()
            .filter(
                grant ->
                    grant.principal().equals(former.principal())
                        && (grant.grantOption() || !former.grantOption()))
            .findFirst();
    List<String> permissions = new ArrayList<>(former.permissions());
    List<String> columns = new ArrayList<>(former.columns());
    columns.retainAll(table.columns().keySet());
    if (kept.isPresent() && kept.get().columns().isEmpty()) {
      permissions.removeAll(kept.get().permissions());
    } else if (kept.isPresent()) {
      columns.removeAll(kept.get().columns());
    }
    return permissions.isEmpty() || (columns.isEmpty() && !former.columns().isEmpty())
        ? Optional.empty()
        : Optional.of(
            new LakeGrant(
                former.holder(),
                former.principal(),
                former.database(),
                former.table(),
                columns,
                permissions,
                former.grantOption(),
                true));
  }
}
