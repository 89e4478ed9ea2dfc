package lakewright.model;

/**
 * A provisioned cluster or a Serverless workgroup.
 *
 * @param workgroupId for Serverless, the id from the spec or {@link #LOOKED_UP_ID}
 */
public record Warehouse(boolean serverless, String name, String database, String workgroupId) {
  /** Stands in an ARN for the id that only AWS knows. The Terraform module fills it in. */
  public static final String LOOKED_UP_ID = "WORKGROUP_ID";

  /** Finds the error of a statement that lost to another transaction, and may be sent again. */
  public static final String CONFLICT_PATTERN =
      "[Ss]erializable isolation violation|deadlock detected|conflict with concurrent transaction";

  /** Whether the text is the ARN of a workgroup with the stand-in for its id. */
  public static boolean isLookedUp(String text) {
    return text.endsWith(":workgroup/" + LOOKED_UP_ID) && text.contains(":redshift-serverless:");
  }

  public String arn(Environment environment) {
    return serverless
        ? environment.arn("redshift-serverless", "workgroup/" + workgroupId)
        : environment.arn("redshift", "cluster:" + name);
  }

  /** The IAM action that gives database credentials, for the user "IAMR:" and the role's name. */
  public String logInAction() {
    return serverless
        ? "redshift-serverless:GetCredentials"
        : "redshift:GetClusterCredentialsWithIAM";
  }

  /** The resource of {@link #logInAction}. */
  public String logInArn(Environment environment) {
    return serverless
        ? arn(environment)
        : environment.arn("redshift", "dbname:" + name + "/" + Policy.literal(database));
  }
}
