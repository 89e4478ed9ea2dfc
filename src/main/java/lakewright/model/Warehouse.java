package lakewright.model;

/**
 * A provisioned cluster or a Serverless workgroup.
 *
 * @param workgroupId for Serverless, the id from the spec or {@link #LOOKED_UP_ID}
 */
public record Warehouse(boolean serverless, String name, String database, String workgroupId) {
  /** Stands in an ARN for the id that only AWS knows. The Terraform module fills it in. */
  public static final String LOOKED_UP_ID = "WORKGROUP_ID";

  public String arn(Environment environment) {
    return serverless
        ? environment.arn("redshift-serverless", "workgroup/" + workgroupId)
        : environment.arn("redshift", "cluster:" + name);
  }
}
