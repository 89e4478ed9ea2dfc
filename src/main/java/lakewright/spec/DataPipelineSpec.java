package lakewright.spec;

/** The keys of the Data Pipeline settings. */
public final class DataPipelineSpec {
  static final Shape SHAPE = new Shape("the Data Pipeline settings");

  private DataPipelineSpec() {}
}
