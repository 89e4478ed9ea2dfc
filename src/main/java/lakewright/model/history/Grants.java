package lakewright.model.history;

import java.util.List;
import java.util.Map;
import lakewright.model.CatalogDatabase;
import lakewright.model.Grantee;
import lakewright.model.LakeGrant;
import lakewright.model.RedshiftGrant;

/** Grants in the words that records store. Each is without its object, which may be renamed. */
public final class Grants {
  private Grants() {}

  public static Map<String, String> of(Grantee grantee) {
    return State.settings(grantee.isRole() ? "role" : "user", grantee.name());
  }

  public static Grantee grantee(Map<String, String> stored) {
    boolean isRole = stored.containsKey("role");
    return new Grantee(isRole, stored.getOrDefault(isRole ? "role" : "user", ""), false);
  }

  /** A privilege on something other than a table or view. */
  public static State of(RedshiftGrant grant) {
    Map<String, String> settings = of(grant.grantee());
    settings.putAll(
        State.settings(
            "on",
            grant.kind().name(),
            State.NAME,
            grant.name(),
            "privileges",
            String.join(",", grant.privileges())));
    return new State(settings, Map.of());
  }

  public static RedshiftGrant redshift(State stored) {
    return RedshiftGrant.on(
        grantee(stored.settings()),
        RedshiftGrant.Kind.valueOf(stored.get("on")),
        stored.get(State.NAME),
        stored.get("privileges").split(",", -1));
  }

  /** A column's name holds no line break, so that can separate them. */
  public static Map<String, String> of(LakeGrant grant) {
    return State.settings(
        "holder",
        grant.holder(),
        "principal",
        grant.principal(),
        "permissions",
        String.join(",", grant.permissions()),
        "columns",
        String.join("\n", grant.columns()),
        "grant_option",
        grant.grantOption());
  }

  public static LakeGrant lake(
      Map<String, String> stored, CatalogDatabase namespace, String table) {
    return new LakeGrant(
        stored.getOrDefault("holder", ""),
        stored.getOrDefault("principal", ""),
        namespace,
        table,
        stored.getOrDefault("columns", "").lines().toList(),
        List.of(stored.getOrDefault("permissions", "").split(",", -1)),
        stored.containsKey("grant_option"),
        true);
  }
}
