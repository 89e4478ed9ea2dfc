package lakewright.spec;

/** The keys that name an S3 Tables namespace. */
public final class NamespaceSpec {
  static final Shape SHAPE = new Shape("an S3 Tables namespace");

  public static final Key<Interpolated> BUCKET =
      SHAPE.required("bucket", Kinds.INTERPOLATED, "The table bucket.");
  public static final Key<Interpolated> NAMESPACE =
      SHAPE.required("namespace", Kinds.INTERPOLATED, "The namespace.");

  private NamespaceSpec() {}
}
