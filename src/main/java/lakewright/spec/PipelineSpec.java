package lakewright.spec;

/** The keys of a pipeline. */
public final class PipelineSpec {
  static final Shape SHAPE = new Shape("a pipeline");

  static {
    SHAPE.declare(EntrySpec.ENVIRONMENTS);
  }

  private PipelineSpec() {}
}
