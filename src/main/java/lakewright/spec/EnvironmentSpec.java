package lakewright.spec;

import java.util.List;
import java.util.Map;
import lakewright.model.Governance;

/** The keys of an environment. */
public final class EnvironmentSpec {
  public static final Shape SHAPE = new Shape("an environment");

  public static final Key<Text> ACCOUNT =
      SHAPE.required("account", Kinds.TEXT, "The AWS account's 12-digit id.");
  public static final Key<Text> REGION =
      SHAPE.required("region", Kinds.TEXT, "The AWS region, such as us-east-1.");
  public static final Key<Governance> GOVERNANCE =
      SHAPE.withDefault(
          "governance",
          Kinds.choice(Governance.values()),
          Governance.IAM,
          "What decides who reads lake tables.");
  public static final Key<Section> REDSHIFT =
      SHAPE.optional(
          "redshift", Redshift.SHAPE, "The warehouse. Without one, whatever needs it is skipped.");
  public static final Key<Section> ATHENA =
      SHAPE.optional("athena", Athena.SHAPE, "Where Athena statements run.");
  public static final Key<Map<String, Interpolated>> VARS =
      SHAPE.map(
          "vars",
          Kinds.INTERPOLATED,
          "Values for ${name}. They may use the built-in env, account, region and partition, and earlier variables.");
  public static final Key<Map<String, Section>> BUCKETS =
      SHAPE.map(
          "buckets", Bucket.SHAPE, "The KMS keys, owner and region of buckets, by bucket name.");
  public static final Key<Text> FED_BY =
      SHAPE.optional(
          "fed_by",
          Kinds.TEXT,
          "Another environment, whose account holds the datasets that are in both. It shares them with this one.");
  public static final Key<Section> EXISTING =
      SHAPE.optional(
          "existing",
          Existing.SHAPE,
          "Databases, table buckets and namespaces that exist already, so that Terraform does not create them.");
  public static final Key<Interpolated> PERMISSIONS_BOUNDARY =
      SHAPE.optional(
          "permissions_boundary",
          Kinds.INTERPOLATED,
          "The ARN of a managed policy that bounds every role created.");
  public static final Key<Map<String, Interpolated>> TAGS =
      SHAPE.map("tags", Kinds.INTERPOLATED, "Tags for everything created that takes them.");
  public static final Key<Section> DATA_PIPELINE =
      SHAPE.optional(
          "data_pipeline",
          DataPipelineSpec.SHAPE,
          "Settings for pipelines with engine: data-pipeline.");
  public static final Key<Section> BOOTSTRAP =
      SHAPE.optional(
          "bootstrap",
          BootstrapSpec.SHAPE,
          "Also creates what an empty account lacks; true takes every default.");

  static {
    SHAPE.declare(EntrySpec.RENAMED_FROM);
    SHAPE.bearOn(Bearing.ROWS, ACCOUNT, FED_BY, REGION, REDSHIFT, BOOTSTRAP);
    SHAPE.bearOn(Bearing.ACCESS, GOVERNANCE, BUCKETS, PERMISSIONS_BOUNDARY);
    SHAPE.bearOn(Bearing.RESOURCES, ATHENA, EXISTING, TAGS, DATA_PIPELINE);
    SHAPE.switches(REDSHIFT, DATA_PIPELINE, BOOTSTRAP);
    // A variable may hold an external id.
    SHAPE.secret(VARS);
  }

  private EnvironmentSpec() {}

  /** The keys of an environment's warehouse. */
  public static final class Redshift {
    static final Shape SHAPE = new Shape("a warehouse");

    public static final Key<Interpolated> CLUSTER =
        SHAPE.optional("cluster", Kinds.INTERPOLATED, "The identifier of a provisioned cluster.");
    public static final Key<Interpolated> WORKGROUP =
        SHAPE.optional("workgroup", Kinds.INTERPOLATED, "The name of a Serverless workgroup.");
    public static final Key<Interpolated> WORKGROUP_ID =
        SHAPE.optional(
            "workgroup_id",
            Kinds.INTERPOLATED,
            "The workgroup's id, which policies name. Default: Terraform looks it up.");
    public static final Key<Interpolated> DATABASE =
        SHAPE.optional("database", Kinds.INTERPOLATED, "The database. Default: dev.");
    public static final Key<Interpolated> ROLE =
        SHAPE.optional(
            "role",
            Kinds.INTERPOLATED,
            "The ARN of your own role for COPY and external schemas, in place of the generated roles.");
    public static final Key<Boolean> ATTACH =
        SHAPE.withDefault(
            "attach",
            Kinds.BOOLEAN,
            true,
            "Whether Terraform attaches the policies to your own role.");
    public static final Key<Boolean> LIST_WHOLE_BUCKETS =
        SHAPE.withDefault(
            "list_whole_buckets",
            Kinds.BOOLEAN,
            false,
            "Lets the warehouse's roles list the names of all files in a bucket. Set it if Redshift is denied a listing above a dataset's folder.");

    static {
      SHAPE.bearOn(Bearing.ACCESS, WORKGROUP_ID, ROLE, ATTACH, LIST_WHOLE_BUCKETS);
    }

    private Redshift() {}
  }

  /** The keys of an environment's Athena settings. */
  public static final class Athena {
    static final Shape SHAPE = new Shape("the Athena settings");

    public static final Key<Interpolated> WORKGROUP =
        SHAPE.optional("workgroup", Kinds.INTERPOLATED, "The workgroup. Default: primary.");
    public static final Key<Interpolated> RESULTS =
        SHAPE.optional("results", Kinds.INTERPOLATED, "The S3 folder for query results.");

    static {
      SHAPE.bearOn(Bearing.ACCESS, RESULTS);
    }

    private Athena() {}
  }

  /** The keys of a bucket. */
  public static final class Bucket {
    static final Shape SHAPE = new Shape("a bucket");

    public static final Key<List<Interpolated>> KMS_KEYS =
        SHAPE.list(
            "kms_keys", Kinds.INTERPOLATED, "The ARNs of the keys that encrypt its objects.");
    public static final Key<Interpolated> ACCOUNT =
        SHAPE.optional("account", Kinds.INTERPOLATED, "Its owner, if another account.");
    public static final Key<Interpolated> REGION =
        SHAPE.optional("region", Kinds.INTERPOLATED, "Its region, if not the environment's.");

    private Bucket() {}
  }

  /** The keys that list what exists already. */
  public static final class Existing {
    static final Shape SHAPE = new Shape("the existing resources");

    public static final Key<List<Interpolated>> DATABASES =
        SHAPE.list("databases", Kinds.INTERPOLATED, "Glue databases.");
    public static final Key<List<Interpolated>> TABLE_BUCKETS =
        SHAPE.list("table_buckets", Kinds.INTERPOLATED, "S3 table buckets.");
    public static final Key<List<Interpolated>> NAMESPACES =
        SHAPE.list("namespaces", Kinds.INTERPOLATED, "S3 Tables namespaces.");

    private Existing() {}
  }
}
