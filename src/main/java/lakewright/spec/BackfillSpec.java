package lakewright.spec;

/** The keys of a backfill. */
public final class BackfillSpec {
  static final Shape SHAPE = new Shape("a backfill");

  static {
    SHAPE.declare(EntrySpec.ENVIRONMENTS);
  }

  private BackfillSpec() {}
}
