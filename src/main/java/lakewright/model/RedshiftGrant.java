package lakewright.model;

import java.util.List;

/**
 * A privilege inside Redshift.
 *
 * @param schema empty unless the kind is RELATION or OWNERSHIP
 * @param name of the object; for IAM_ROLE its ARN
 * @param privileges such as USAGE or SELECT; for IAM_ROLE the commands, such as COPY
 * @param columns for SELECT on a relation, an include list; none for all, present and future
 */
public record RedshiftGrant(
    Grantee grantee,
    Kind kind,
    String schema,
    String name,
    List<String> privileges,
    List<String> columns) {

  /** What the privilege is on. A relation is a table or a view. */
  public enum Kind {
    DATABASE,
    SCHEMA,
    EXTERNAL_SCHEMA,
    RELATION,
    OWNERSHIP,
    IAM_ROLE,
    MEMBERSHIP
  }

  public static RedshiftGrant on(Grantee grantee, Kind kind, String name, String... privileges) {
    return new RedshiftGrant(grantee, kind, "", name, List.of(privileges), List.of());
  }

  public static RedshiftGrant onRelation(
      Grantee grantee, String schema, String name, List<String> privileges, List<String> columns) {
    return new RedshiftGrant(grantee, Kind.RELATION, schema, name, privileges, columns);
  }
}
