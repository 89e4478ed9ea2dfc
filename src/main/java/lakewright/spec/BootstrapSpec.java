package lakewright.spec;

/** The keys of the bootstrap settings. */
public final class BootstrapSpec {
  static final Shape SHAPE = new Shape("the bootstrap settings");

  private BootstrapSpec() {}
}
