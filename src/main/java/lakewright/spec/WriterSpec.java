package lakewright.spec;

import java.util.List;
import lakewright.model.Writer;

/** The keys of a writer. */
public final class WriterSpec {
  static final Shape SHAPE = new Shape("a writer");

  public static final Key<List<Interpolated>> WRITE =
      SHAPE.required(
          "write",
          Kinds.listOf(Kinds.INTERPOLATED),
          "The datasets that it writes. NAME.* names a whole database or namespace.");
  public static final Key<Interpolated> ROLE =
      SHAPE.optional("role", Kinds.INTERPOLATED, "The ARN of an existing IAM role.");
  public static final Key<Boolean> ATTACH =
      SHAPE.withDefault(
          "attach",
          Kinds.BOOLEAN,
          true,
          "Whether Terraform attaches the policies to the existing role. If false, they are only written to iam/.");
  public static final Key<Writer.Service> SERVICE =
      SHAPE.optional(
          "service",
          Kinds.choice(Writer.Service.values()),
          "The service that writes, which decides the rights. Without role, a role is created for it.");
  public static final Key<List<Interpolated>> FOLDERS =
      SHAPE.list(
          "folders",
          Kinds.INTERPOLATED,
          "More S3 folders that it writes, such as that of Firehose's failed records. They may hold no dataset but its own.");

  static {
    SHAPE.declare(EntrySpec.ENVIRONMENTS);
    SHAPE.bearOn(Bearing.ACCESS, WRITE, ROLE, ATTACH, SERVICE, FOLDERS);
  }

  private WriterSpec() {}
}
