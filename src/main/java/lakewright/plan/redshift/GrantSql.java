package lakewright.plan.redshift;

import static lakewright.render.Dialect.REDSHIFT;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import lakewright.model.Grantee;
import lakewright.model.RedshiftGrant;
import lakewright.model.RedshiftGrant.Kind;
import lakewright.render.Lines;

/** Spells the statements that create principals, and that give and take back their rights. */
public final class GrantSql {
  private GrantSql() {}

  static String create(Grantee grantee) {
    return grantee.isRole()
        ? "CREATE " + spelled(grantee)
        : "CREATE USER " + spelled(grantee) + " PASSWORD DISABLE";
  }

  /** For any kind but a relation. */
  static String grant(RedshiftGrant grant) {
    return grant.kind() == Kind.OWNERSHIP
        ? TableSql.owner(relation(grant), grant.grantee().name())
        : "GRANT " + privilege(grant) + " TO " + spelled(grant.grantee()) + commands(grant);
  }

  /** Joins the grants of one principal on one relation. */
  static String grantOnRelation(List<RedshiftGrant> grants) {
    Set<String> privileges = new TreeSet<>();
    grants.forEach(grant -> privileges.addAll(privileges(grant)));
    // Redshift refuses a list of columns beside the whole table.
    if (privileges.contains("SELECT")) {
      privileges.removeIf(privilege -> privilege.startsWith("SELECT ("));
    }
    RedshiftGrant first = grants.get(0);
    return "GRANT "
        + String.join(", ", privileges)
        + " ON "
        + relation(first)
        + " TO "
        + spelled(first.grantee());
  }

  public static String revoke(RedshiftGrant grant) {
    String right = grant.kind() == Kind.RELATION ? "ALL ON " + relation(grant) : privilege(grant);
    return "REVOKE " + right + " FROM " + spelled(grant.grantee()) + commands(grant);
  }

  private static String relation(RedshiftGrant grant) {
    return REDSHIFT.name(grant.schema(), grant.name());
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
