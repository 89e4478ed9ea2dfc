package lakewright.emit;

import lakewright.render.Hcl;
import lakewright.render.Json;

/** The blocks that several topics of a Terraform module write alike. */
public final class ModuleBlocks {
  private ModuleBlocks() {}

  public static Hcl requirements() {
    return Hcl.block("terraform")
        .set("required_version", ">= 1.7.0")
        .add(
            Hcl.block("required_providers")
                .set(
                    "aws",
                    Json.object("source", "hashicorp/aws", "version", ">= 6.46.0, < 7.0.0")));
  }

  public static Hcl variable(String name, String type, String description) {
    return Hcl.block("variable", name)
        .set("description", description)
        .set("type", Hcl.expression(type));
  }

  public static Hcl output(String name, Object value, String description) {
    return Hcl.block("output", name).set("description", description).set("value", value);
  }

  /** Takes the name of the bucket's own resource. */
  public static Hcl publicAccessBlock(String bucket) {
    return Hcl.resource("aws_s3_bucket_public_access_block", bucket)
        .set("bucket", Hcl.expression("aws_s3_bucket." + bucket + ".id"))
        .set("block_public_acls", true)
        .set("block_public_policy", true)
        .set("ignore_public_acls", true)
        .set("restrict_public_buckets", true);
  }
}
