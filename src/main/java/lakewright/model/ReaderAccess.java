package lakewright.model;

import java.util.List;
import java.util.Optional;

/**
 * One route by which a reader reads one dataset, link or view.
 *
 * @param principal a role's ARN, an account id, or a Redshift role or user
 * @param members the users who hold the principal, when it is a Redshift role
 * @param object the table as the reader names it in SQL
 * @param iamRole the ARN of the role whose rights reach the data; empty inside Redshift
 * @param athena on the Athena route, where its queries run, if we give it a place
 * @param columns those readable; none where we do not know them, as for a link
 * @param hidden those withheld
 * @param pii the classes among the readable columns
 */
public record ReaderAccess(
    String reader,
    String principal,
    List<String> members,
    String account,
    String entry,
    String object,
    Route route,
    String iamRole,
    Optional<Environment.Athena> athena,
    List<String> columns,
    List<String> hidden,
    List<String> pii,
    Limits limits) {
  /**
   * What the reader's spec takes away.
   *
   * @param excepted the entries that its read list would otherwise include
   * @param routes the only ones that it gets; none if it gets all
   */
  public record Limits(List<String> excepted, List<Route> routes) {
    public boolean allows(Route route) {
      return routes.isEmpty() || routes.contains(route);
    }
  }

  /** Starts the name of a reader that is an environment which this one feeds. No entry's can. */
  public static final String FED = "environment ";

  /** The environment that it feeds, if this is no reader's route. */
  public Optional<String> fedEnvironment() {
    return Optional.of(reader)
        .filter(name -> name.startsWith(FED))
        .map(name -> name.substring(FED.length()));
  }

  /** How a reader gets to the data. */
  public enum Route {
    ATHENA,
    REDSHIFT_EXTERNAL,
    REDSHIFT_TABLE,
    REDSHIFT_VIEW,
    SHARE;

    public boolean isForRedshift() {
      return this == REDSHIFT_EXTERNAL || isInsideRedshift();
    }

    public boolean isInsideRedshift() {
      return this == REDSHIFT_TABLE || this == REDSHIFT_VIEW;
    }
  }
}
