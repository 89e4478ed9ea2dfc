package lakewright.spec;

import java.util.List;
import lakewright.model.ReaderAccess;
import lakewright.naming.Names;

/** The keys of a reader. */
public final class ReaderSpec {
  static final Shape SHAPE = new Shape("a reader");

  public static final Key<List<Interpolated>> READ =
      SHAPE.required(
          "read",
          Kinds.listOf(Kinds.INTERPOLATED),
          "The datasets, links and views that it reads. NAME.* names a whole database, namespace or link.");
  public static final Key<List<Interpolated>> EXCEPT =
      SHAPE.list(
          "except",
          Kinds.INTERPOLATED,
          "What it does not read, although a NAME.* under read includes it.");
  public static final Key<List<ReaderAccess.Route>> ROUTES =
      SHAPE.optional(
          "routes",
          Kinds.listOf(Kinds.choice(ReaderAccess.Route.values())),
          "The only routes that it gets, named as in access.csv. Default: every route for which it has an identity.");
  public static final Key<List<Text>> SEES_PII =
      SHAPE.list(
          "sees_pii",
          Kinds.TEXT,
          "The PII classes that it is cleared for, or true for all. It sees a column only if cleared for each of its classes.");
  public static final Key<Interpolated> ROLE =
      SHAPE.optional(
          "role",
          Kinds.INTERPOLATED,
          "The ARN of an existing IAM role, which reads with Athena. With account, a role of that account.");
  public static final Key<Boolean> ATTACH =
      SHAPE.withDefault(
          "attach",
          Kinds.BOOLEAN,
          true,
          "Whether Terraform attaches the policies to the existing role. If false, they are only written to iam/.");
  public static final Key<List<Interpolated>> TRUST =
      SHAPE.list(
          "trust",
          Kinds.INTERPOLATED,
          "Creates an IAM role that these roles, users or accounts may assume, in place of an existing one. An Identity Center role may end in _* for its suffix.");
  public static final Key<Interpolated> EXTERNAL_ID =
      SHAPE.optional(
          "external_id",
          Kinds.INTERPOLATED,
          "The sts:ExternalId that those under trust must send, as a vendor's service does.");
  public static final Key<Interpolated> ACCOUNT =
      SHAPE.optional("account", Kinds.INTERPOLATED, "Another account to share the datasets with.");
  public static final Key<Section> ATHENA =
      SHAPE.optional(
          "athena",
          EnvironmentSpec.Athena.SHAPE,
          "Its own workgroup or results folder. Default: the environment's workgroup, and readers/NAME/ below its results.");
  public static final Key<Interpolated> REDSHIFT_ROLE =
      SHAPE.optional(
          "redshift_role",
          Kinds.INTERPOLATED,
          "The Redshift role that gets the grants. It is created if missing.");
  public static final Key<List<Interpolated>> REDSHIFT_USERS =
      SHAPE.list(
          "redshift_users",
          Kinds.INTERPOLATED,
          "Database users, who become members of redshift_role or, without one, get the grants themselves. IAMR:NAME, with the name of its own IAM role, also lets that role log in.");

  static {
    SHAPE.declare(EntrySpec.ENVIRONMENTS);
  }

  static {
    SHAPE.bearOn(Bearing.PII, SEES_PII);
    SHAPE.bearOn(
        Bearing.ACCESS,
        READ,
        EXCEPT,
        ROUTES,
        ROLE,
        ATTACH,
        TRUST,
        EXTERNAL_ID,
        ACCOUNT,
        ATHENA,
        REDSHIFT_ROLE,
        REDSHIFT_USERS);
    SHAPE.secret(EXTERNAL_ID);
  }

  private ReaderSpec() {}

  /** Whether the NAME of NAME.* can be this value in some environment. */
  public static boolean mayName(String name, Interpolated value) {
    return value.source().contains("${") || Names.fold(value.source()).equals(name);
  }
}
