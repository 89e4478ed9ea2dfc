package lakewright.naming;

/** How the values of partition keys are spelled in the names of folders. */
public final class FolderValues {
  /** Stands for NULL. */
  public static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  /** The only format that a catalog reads as a date. */
  public static final String ISO_DATE = "yyyy-MM-dd";

  private FolderValues() {}
}
