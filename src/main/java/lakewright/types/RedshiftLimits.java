package lakewright.types;

/** How many columns Redshift takes. */
public final class RedshiftLimits {
  /** In a native table or a view. */
  public static final int MOST_COLUMNS = 1600;

  public static final int MOST_EXTERNAL_COLUMNS = 1597;

  private RedshiftLimits() {}
}
