package lakewright.model;

import lakewright.naming.Names;

/**
 * A Redshift user or role.
 *
 * @param create whether to create it when it is missing; a user is then one without a password
 */
public record Grantee(boolean isRole, String name, boolean create) {
  /** The user that Redshift makes for an IAM role, which is given by its name. */
  public static Grantee ofIamRole(String role) {
    return new Grantee(false, "IAMR:" + role, true);
  }

  /** Unique, and safe as a file name. */
  public String key() {
    return (isRole ? "role-" : "user-") + Names.fileName(name);
  }

  /** With its kind, as "role analysts". */
  public String named() {
    return (isRole ? "role " : "user ") + name;
  }

  /** As a sentence names it. */
  public String described() {
    return "the " + named();
  }
}
