package lakewright.spec;

/** The keys that make a dataset an Iceberg table in S3 Tables. */
public final class IcebergSpec {
  private static final Shape KEYS = new Shape("an Iceberg table");

  public static final Key<Section> S3_TABLE =
      KEYS.optional(
          "s3_table",
          NamespaceSpec.SHAPE,
          "Makes it an Iceberg table in S3 Tables, in place of database and location.");

  private IcebergSpec() {}

  static void declareIn(Shape dataset) {
    KEYS.keys().forEach(dataset::declare);
  }
}
