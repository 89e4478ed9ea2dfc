package lakewright.types;

/** Sizes VARCHAR and VARBYTE columns. */
public final class Lengths {
  /** The longest VARCHAR, in bytes. */
  public static final int MAX = 65_535;

  /** The longest CHAR. */
  public static final int MAX_FIXED = 4096;

  /** The longest VARBYTE. */
  public static final int MAX_BINARY = 16_777_216;

  private static final int SHORTEST = 256;
  private static final int STEP = 4;

  private Lengths() {}

  /**
   * At least twice the longest value, in steps coarse enough that a new sample rarely changes the
   * result. A negative argument means that nothing was measured, and gets the most.
   */
  public static int forLongest(long bytes) {
    if (bytes < 0) {
      return MAX;
    }
    int length = SHORTEST;
    while (length < MAX && length / 2 < bytes) {
      length *= STEP;
    }
    return Math.min(length, MAX);
  }
}
