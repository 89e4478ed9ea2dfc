package lakewright.spec;

/** The keys of a view. */
public final class ViewSpec {
  static final Shape SHAPE = new Shape("a view");

  static {
    SHAPE.declare(EntrySpec.ENVIRONMENTS);
  }

  private ViewSpec() {}
}
