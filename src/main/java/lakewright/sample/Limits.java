package lakewright.sample;

/** The most that a sample may ask of the reader. They are chosen for a 256 MB heap. */
final class Limits {
  static final int MEGABYTE = 1 << 20;
  static final int FOOTER_BYTES = 32 * MEGABYTE;
  static final int PAGE_BYTES = 64 * MEGABYTE;
  static final int PAGE_HEADER_BYTES = 4 * MEGABYTE;
  static final int DELTA_VALUES = 4_000_000;
  static final int FIELDS = 100_000;
  static final int NESTING = 100;
  static final int FILES = 100_000;

  private static final int LARGE_BUFFER = 4 * MEGABYTE;
  private static final Object ONE_AT_A_TIME = new Object();

  private Limits() {}

  /** What to hold while using this much memory, so that threads take turns at large buffers. */
  static Object turnFor(long bytes) {
    return bytes > LARGE_BUFFER ? ONE_AT_A_TIME : new Object();
  }
}
