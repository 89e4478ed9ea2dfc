package lakewright.plan.redshift;

import static lakewright.render.Dialect.REDSHIFT;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import lakewright.model.Deployment;
import lakewright.model.Grantee;
import lakewright.model.Origin;
import lakewright.model.RedshiftGrant;
import lakewright.model.RedshiftGrant.Kind;
import lakewright.plan.Action;
import lakewright.plan.Step;
import lakewright.render.Lines;
import lakewright.render.Template;

/** Creates Redshift roles and users, and grants each what the deployment says. */
public final class GrantSteps {
  private GrantSteps() {}

  public static List<Step> steps(Deployment deployment) {
    Origin origin = deployment.environment().origin();
    Map<String, List<RedshiftGrant>> byGrantee = new TreeMap<>();
    deployment
        .redshiftGrants()
        .forEach(
            grant ->
                byGrantee
                    .computeIfAbsent(grant.grantee().key(), key -> new ArrayList<>())
                    .add(grant));
    List<Step> steps = new ArrayList<>();
    byGrantee.forEach(
        (key, grants) -> {
          Grantee grantee = grants.get(0).grantee();
          if (grants.stream().anyMatch(grant -> grant.grantee().create())) {
            String create =
                grantee.isRole()
                    ? "CREATE " + spelled(grantee)
                    : "CREATE USER " + spelled(grantee) + " PASSWORD DISABLE";
            Action sql =
                script(
                    "redshift/principals/" + key + ".sql",
                    origin.file(),
                    "It is no fault if this one exists already.",
                    List.of(create),
                    Action.Transaction.NONE);
            steps.add(
                Step.of(
                        "principal:" + key,
                        "Create " + described(grantee),
                        origin,
                        Step.Phase.PRINCIPAL,
                        sql)
                    .tolerating("already exists"));
          }
          steps.addAll(grants(grantee, grants, origin));
        });
    return steps;
  }

  /** The statement that takes a grant back. */
  public static String revoke(RedshiftGrant grant) {
    return switch (grant.kind()) {
      case RELATION ->
          "REVOKE ALL ON "
              + REDSHIFT.name(grant.schema(), grant.name())
              + " FROM "
              + spelled(grant.grantee());
      default ->
          "REVOKE " + privilege(grant) + " FROM " + spelled(grant.grantee()) + commands(grant);
    };
  }

  public static String described(Grantee grantee) {
    return (grantee.isRole() ? "the role " : "the user ") + grantee.name();
  }

  public static Action.Sql script(
      String file,
      String source,
      String note,
      Collection<String> statements,
      Action.Transaction transaction) {
    String text =
        Template.named("redshift/statements.sql")
            .with("origin", Lines.origin(source))
            .with("note", Lines.single(note))
            .with("statements", List.copyOf(statements))
            .with("transaction", transaction != Action.Transaction.NONE)
            .render();
    return Action.Sql.redshift(file, text, transaction);
  }

  private static List<Step> grants(Grantee grantee, List<RedshiftGrant> grants, Origin origin) {
    Map<String, Set<String>> relations = new TreeMap<>();
    Set<String> others = new TreeSet<>();
    Set<String> alone = new TreeSet<>();
    for (RedshiftGrant grant : grants) {
      switch (grant.kind()) {
        case RELATION ->
            relations
                .computeIfAbsent(revoke(grant), unused -> new TreeSet<>())
                .addAll(privileges(grant));
        case EXTERNAL_SCHEMA, IAM_ROLE, MEMBERSHIP -> alone.add(grant(grant));
        default -> others.add(grant(grant));
      }
    }
    // Pairs first, so that no batch ends between a revoke and its grant.
    List<String> statements = new ArrayList<>();
    Set<String> written = new HashSet<>();
    grants.stream()
        .filter(grant -> grant.kind() == Kind.RELATION)
        .sorted(Comparator.comparing(GrantSteps::revoke))
        .filter(grant -> written.add(revoke(grant)))
        .forEach(
            grant -> {
              Set<String> privileges = Objects.requireNonNull(relations.get(revoke(grant)));
              // Redshift refuses a list of columns beside the whole table.
              privileges.removeIf(
                  privilege -> privilege.startsWith("SELECT (") && privileges.contains("SELECT"));
              statements.add(revoke(grant));
              statements.add(
                  "GRANT "
                      + String.join(", ", privileges)
                      + " ON "
                      + REDSHIFT.name(grant.schema(), grant.name())
                      + " TO "
                      + spelled(grantee));
            });
    statements.addAll(others);
    String key = grantee.key();
    List<Step> steps = new ArrayList<>();
    if (!statements.isEmpty()) {
      Action sql =
          script(
              "redshift/grants/" + key + ".sql",
              origin.file(),
              "Each table's grant follows a revoke, because a wider one would override it.",
              statements,
              Action.Transaction.BATCHES);
      steps.add(
          Step.of("grant:" + key, "Grant to " + described(grantee), origin, Step.Phase.GRANT, sql));
    }
    if (!alone.isEmpty()) {
      Action sql =
          script(
              "redshift/grants/" + key + ".standalone.sql",
              origin.file(),
              "Run each statement on its own, outside a transaction.",
              alone,
              Action.Transaction.NONE);
      steps.add(
          Step.of(
              "grant:" + key + ":standalone",
              "Grant external schemas and roles to " + described(grantee),
              origin,
              Step.Phase.GRANT,
              sql));
    }
    return steps;
  }

  private static String grant(RedshiftGrant grant) {
    return grant.kind() == Kind.OWNERSHIP
        ? "ALTER TABLE "
            + REDSHIFT.name(grant.schema(), grant.name())
            + " OWNER TO "
            + spelled(grant.grantee())
        : "GRANT " + privilege(grant) + " TO " + spelled(grant.grantee()) + commands(grant);
  }

  private static String privilege(RedshiftGrant grant) {
    return switch (grant.kind()) {
      case IAM_ROLE -> "ASSUMEROLE ON " + REDSHIFT.text(grant.name());
      case MEMBERSHIP -> "ROLE " + REDSHIFT.name(grant.name());
      default ->
          String.join(", ", grant.privileges())
              + (grant.kind() == Kind.DATABASE ? " ON DATABASE " : " ON SCHEMA ")
              + REDSHIFT.name(grant.name());
    };
  }

  private static List<String> privileges(RedshiftGrant grant) {
    return grant.columns().isEmpty()
        ? grant.privileges()
        : List.of("SELECT (\n  " + Lines.wrapped(REDSHIFT.names(grant.columns()), 2) + "\n)");
  }

  private static String commands(RedshiftGrant grant) {
    return grant.kind() == Kind.IAM_ROLE ? " FOR " + String.join(", ", grant.privileges()) : "";
  }

  private static String spelled(Grantee grantee) {
    return (grantee.isRole() ? "ROLE " : "") + REDSHIFT.name(grantee.name());
  }
}
