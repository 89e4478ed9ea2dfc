package lakewright.plan.prerequisite;

import static lakewright.plan.prerequisite.AdminTask.first;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lakewright.model.Bootstrap;
import lakewright.model.CatalogDatabase;
import lakewright.model.Deployment;
import lakewright.model.Environment;
import lakewright.model.Warehouse;
import lakewright.plan.prerequisite.AdminTask.When;
import lakewright.plan.prerequisite.AdminTask.Who;

/** What only an administrator can do for an empty account, in the order to do it. */
final class BootstrapTasks {
  private final Environment environment;
  private final Optional<String> deployer;

  private BootstrapTasks(Environment environment, Optional<String> deployer) {
    this.environment = environment;
    this.deployer = deployer;
  }

  static List<AdminTask> of(Deployment deployment, Bootstrap bootstrap) {
    Environment environment = deployment.environment();
    BootstrapTasks writer = new BootstrapTasks(environment, bootstrap.deployer());
    List<AdminTask> steps = new ArrayList<>(List.of(writer.attachPolicies()));
    if (bootstrap.s3TablesCatalog()) {
      steps.add(writer.noCatalogYet());
    }
    if (deployment.access().deployerPolicies().containsKey(Bootstrap.CREATE_KEY)) {
      steps.add(
          AdminTask.of(
              When.BEFORE_APPLY,
              Who.ACCOUNT,
              "`create-key.json` is detached from the deploying role, now that Terraform has made the keys. It lets the role tag, and so manage, any key."));
    }
    return steps;
  }

  private AdminTask attachPolicies() {
    String folder = "iam/" + Bootstrap.DEPLOYER + "/";
    boolean looksUpId =
        environment
            .warehouse()
            .filter(each -> Warehouse.isLookedUp(each.arn(environment)))
            .isPresent();
    String ids =
        looksUpId
            ? " In them, `" + Warehouse.LOOKED_UP_ID + "` stands for the id of the workgroup."
            : "";
    List<String> commands = new ArrayList<>();
    commands.add(Commands.setDeployer(deployer));
    if (looksUpId) {
      commands.add(
          "id=$("
              + Commands.aws(environment, "redshift-serverless get-workgroup")
              + " \\\n  --workgroup-name "
              + environment.warehouse().orElseThrow().name()
              + " --query workgroup.workgroupId --output text)");
    }
    String document =
        looksUpId ? "$(sed \"s|/" + Warehouse.LOOKED_UP_ID + "|/$id|\" \"$file\")" : "file://$file";
    commands.add("for file in " + folder + "*.json; do");
    commands.add(
        "  policy=$(aws iam create-policy --policy-name \""
            + environment.qualified(Bootstrap.DEPLOYER, 100)
            + ".$(basename \"$file\" .json)\" \\\n    --policy-document \""
            + document
            + "\" --query Policy.Arn --output text)");
    commands.add(
        "  aws iam attach-role-policy --role-name \"${deployer##*/}\" --policy-arn \"$policy\"");
    commands.add("done");
    return first(
            "The role that runs Terraform and `lakewright apply` has the policies in `"
                + folder
                + "`."
                + ids)
        .byShell(commands);
  }

  private AdminTask noCatalogYet() {
    return first(
            "The region has no `s3tablescatalog` but this module's. If this finds another, set"
                + " `s3_tables_catalog: false` under `bootstrap`.")
        .byShell(
            List.of(
                Commands.aws(environment, "glue get-catalog")
                    + " --catalog-id "
                    + environment.account()
                    + ":"
                    + CatalogDatabase.S3_TABLES));
  }
}
