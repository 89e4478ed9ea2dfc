package lakewright.sample;

/** Hears how many bytes of samples there are to read, and how many are done, from any thread. */
public interface Progress {
  Progress NONE =
      new Progress() {
        @Override
        public void expect(long bytes) {}

        @Override
        public void advance(long bytes) {}
      };

  /** Says what is being done, where bytes do not tell; empty once all is done. */
  default void status(String text) {}

  void expect(long bytes);

  /** Every expected byte is passed in the end, whether it was read, not needed or unreadable. */
  void advance(long bytes);
}
