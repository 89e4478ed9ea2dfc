package lakewright.spec;

/** The keys of a dataset that has left the project. */
public final class RetiredSpec {
  static final Shape SHAPE = new Shape("a retired dataset");

  public static final Key<Boolean> DROP_DATA =
      SHAPE.withDefault(
          "drop_data",
          Kinds.BOOLEAN,
          false,
          "Also drops its Glue, native or Iceberg table, with all rows. No file on S3 is deleted, except an Iceberg table's own.");

  static {
    SHAPE.declare(EntrySpec.ENVIRONMENTS);
  }

  static {
    SHAPE.bearOn(Bearing.ROWS, DROP_DATA);
  }

  private RetiredSpec() {}
}
