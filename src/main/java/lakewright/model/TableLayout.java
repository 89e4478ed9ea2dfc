package lakewright.model;

import java.util.List;

/**
 * How Redshift distributes and sorts a table or a materialized view.
 *
 * @param distKey empty unless the style is KEY
 */
public record TableLayout(Style style, String distKey, List<String> sortKey) {
  public static final TableLayout AUTOMATIC = new TableLayout(Style.AUTO, "", List.of());

  /** A distribution style. */
  public enum Style {
    AUTO,
    EVEN,
    KEY,
    ALL
  }
}
