package lakewright.plan.redshift;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import lakewright.model.Deployment;
import lakewright.model.Grantee;
import lakewright.model.Origin;
import lakewright.model.RedshiftGrant;
import lakewright.plan.Action;
import lakewright.plan.Scripts;
import lakewright.plan.Step;
import lakewright.render.Sql;

/** Creates Redshift roles and users, and grants each what the deployment says. */
public final class GrantSteps {
  private GrantSteps() {}

  public static List<Step> steps(Deployment deployment) {
    Origin origin = deployment.environment().origin();
    List<Step> steps = new ArrayList<>();
    byGrantee(deployment.access().redshiftGrants())
        .forEach(
            (key, grants) -> {
              Grantee grantee = grants.get(0).grantee();
              if (grants.stream().anyMatch(grant -> grant.grantee().create())) {
                Action sql =
                    Scripts.redshift(
                        "redshift/principals/" + key + ".sql",
                        origin.file(),
                        "It is no fault if this one exists already.",
                        List.of(GrantStatements.create(grantee)),
                        Action.Transaction.NONE);
                steps.add(
                    Step.of(
                            "principal:" + key,
                            "Create " + grantee.described(),
                            origin,
                            Step.Phase.PRINCIPAL,
                            sql)
                        .making(grantee.named())
                        .tolerating(List.of("already exists")));
              }
              steps.addAll(grants(grantee, grants, origin));
            });
    return steps;
  }

  /**
   * All that one grantee gets on one object, and the statement that gives it.
   *
   * @param grant on a table or view, with the privileges on the whole and the columns that it may
   *     select besides
   */
  public record Joined(RedshiftGrant grant, Sql statement) {}

  /** By grantee, and then by object. */
  public static List<Joined> joined(List<RedshiftGrant> grants) {
    List<Joined> joined = new ArrayList<>();
    for (List<RedshiftGrant> own : byGrantee(grants).values()) {
      grouped(own, grant -> grant.kind() + " " + GrantStatements.revoke(grant))
          .values()
          .forEach(alike -> joined.add(join(alike)));
    }
    return joined;
  }

  private static Map<String, List<RedshiftGrant>> byGrantee(List<RedshiftGrant> grants) {
    // A key may take a hash, and a grantee has many grants.
    Map<Grantee, String> keys = new HashMap<>();
    return grouped(grants, grant -> keys.computeIfAbsent(grant.grantee(), Grantee::key));
  }

  private static Map<String, List<RedshiftGrant>> grouped(
      List<RedshiftGrant> grants, Function<RedshiftGrant, String> key) {
    return grants.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()));
  }

  private static Joined join(List<RedshiftGrant> alike) {
    RedshiftGrant first = alike.get(0);
    if (first.kind() != RedshiftGrant.Kind.RELATION) {
      return new Joined(first, GrantStatements.grant(first));
    }
    List<String> whole =
        alike.stream()
            .filter(grant -> grant.columns().isEmpty())
            .flatMap(grant -> grant.privileges().stream())
            .distinct()
            .sorted()
            .toList();
    List<String> columns =
        whole.contains("SELECT")
            ? List.of()
            : alike.stream().flatMap(grant -> grant.columns().stream()).distinct().toList();
    return new Joined(
        RedshiftGrant.onRelation(first.grantee(), first.schema(), first.name(), whole, columns),
        GrantStatements.grantOnRelation(alike));
  }

  private static List<Step> grants(Grantee grantee, List<RedshiftGrant> grants, Origin origin) {
    Map<Sql, List<RedshiftGrant>> byRevoke = new TreeMap<>();
    Set<Sql> others = new TreeSet<>();
    Set<Sql> alone = new TreeSet<>();
    for (RedshiftGrant grant : grants) {
      switch (grant.kind()) {
        case RELATION ->
            byRevoke
                .computeIfAbsent(GrantStatements.revoke(grant), unused -> new ArrayList<>())
                .add(grant);
        case EXTERNAL_SCHEMA, IAM_ROLE, MEMBERSHIP -> alone.add(GrantStatements.grant(grant));
        case DATABASE, SCHEMA, OWNERSHIP -> others.add(GrantStatements.grant(grant));
      }
    }
    // Pairs first, so that no batch ends between a revoke and its grant.
    List<Sql> statements = new ArrayList<>();
    byRevoke.forEach(
        (revoke, same) ->
            statements.addAll(List.of(revoke, GrantStatements.grantOnRelation(same))));
    statements.addAll(others);
    String key = grantee.key();
    List<Step> steps = new ArrayList<>();
    if (!statements.isEmpty()) {
      Action sql =
          Scripts.redshift(
              "redshift/grants/" + key + ".sql",
              origin.file(),
              "Each table's grant follows a revoke, because a wider one would override it.",
              statements,
              Action.Transaction.BATCHES);
      steps.add(
          Step.of(
              "grant:" + key, "Grant to " + grantee.described(), origin, Step.Phase.GRANT, sql));
    }
    if (!alone.isEmpty()) {
      Action sql =
          Scripts.redshift(
              "redshift/grants/" + key + ".standalone.sql",
              origin.file(),
              "Run each statement on its own, outside a transaction.",
              alone,
              Action.Transaction.NONE);
      steps.add(
          Step.of(
              "grant:" + key + ":standalone",
              "Grant external schemas and roles to " + grantee.described(),
              origin,
              Step.Phase.GRANT,
              sql));
    }
    return steps;
  }
}
