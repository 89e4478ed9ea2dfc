package lakewright.spec;

/** The keys of a reader. */
public final class ReaderSpec {
  static final Shape SHAPE = new Shape("a reader");

  static {
    SHAPE.declare(EntrySpec.ENVIRONMENTS);
  }

  private ReaderSpec() {}
}
