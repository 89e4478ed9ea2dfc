package lakewright.plan.prerequisite;

import static lakewright.plan.prerequisite.AdminTask.first;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import lakewright.model.Access;
import lakewright.model.CatalogDatabase;
import lakewright.model.Deployment;
import lakewright.model.Environment;
import lakewright.model.Prerequisites;
import lakewright.model.S3Url;
import lakewright.plan.prerequisite.AdminTask.When;
import lakewright.plan.prerequisite.AdminTask.Who;

/** Asks for the state without which Lake Formation's grants do not work, or hide nothing. */
final class LakeFormationTasks {
  private static final String SHARING_POLICY = "AWSLakeFormationCrossAccountManager";

  /** The ARNs of the registered locations, each ending in one slash. */
  private static final String REGISTERED =
      "map(&((ends_with(ResourceArn, '/') && ResourceArn) || join('', [ResourceArn, '/'])), ResourceInfoList || `[]`)";

  private final Environment environment;
  private final LakeCommands lake;
  private final List<AdminTask> tasks = new ArrayList<>();

  private LakeFormationTasks(Environment environment) {
    this.environment = environment;
    this.lake = new LakeCommands(environment);
  }

  static List<AdminTask> of(
      Deployment deployment, Prerequisites.LakeFormation needs, Optional<String> deployer) {
    Environment environment = deployment.environment();
    Access access = deployment.access();
    LakeFormationTasks writer = new LakeFormationTasks(environment);
    writer.tasks.addAll(LakeDeployerTasks.of(environment, needs, deployer));
    writer.tasks.addAll(
        LakeDefaultsTasks.of(
            environment,
            needs,
            access.prerequisites().containers().databases(),
            access.bootstrap().isPresent()));
    writer.registration(needs.toRegister());
    writer.defaultDatabase(needs.athenaUsers());
    writer.sharing(needs.shared(), deployer);
    return writer.tasks;
  }

  /** Glue's list of tables calls every one unregistered, so Lake Formation is asked. */
  private void registration(List<S3Url> locations) {
    if (locations.isEmpty()) {
      return;
    }
    List<String> commands = new ArrayList<>();
    commands.add(
        "# ROLE_ARN is a role that Lake Formation assumes, with S3 and KMS rights on the files.");
    commands.addAll(
        Commands.forEach(
            "bucket",
            locations.stream().map(S3Url::bucket).distinct().sorted().toList(),
            lake.aws("lakeformation register-resource") + " --role-arn \"$ROLE_ARN\"",
            "--resource-arn \"" + environment.bucketArn("$bucket") + "\""));
    // Each item is the list of locations that cover a folder or, if there is none, the folder.
    String unregistered =
        locations.stream()
            .map(folder -> environment.bucketArn(folder.bucket() + "/" + folder.prefix()))
            .distinct()
            .map(Jmespath::literal)
            .map(arn -> "(@[?starts_with(" + arn + ", @)] || " + arn + ")")
            .collect(Collectors.joining(", ", REGISTERED + " | [", "] | [?type(@) == 'string']"));
    tasks.add(
        AdminTask.of(
                When.BEFORE_APPLY,
                Who.LAKE,
                "The lake's buckets, or the datasets' folders in them, are registered with Lake Formation. That affects every table below a location.")
            .byShell(commands)
            .checked(
                "registered",
                new AdminTask.ApiCheck(
                    List.of("lakeformation", "list-resources"), Map.of(), unregistered)));
  }

  private void defaultDatabase(List<String> roles) {
    if (roles.isEmpty()) {
      return;
    }
    String name = CatalogDatabase.DEFAULT;
    List<String> commands = new ArrayList<>();
    commands.add("if " + lake.aws("glue get-database") + " --name " + name + " >/dev/null; then");
    String.join(
            "\n",
            lake.grantEach("role", roles, "\"$role\"", "DESCRIBE", "Database={Name=" + name + "}"))
        .lines()
        .forEach(line -> commands.add("  " + line));
    commands.add("fi");
    tasks.add(
        AdminTask.of(
                When.BEFORE_APPLY,
                Who.LAKE,
                "If there is a database `"
                    + name
                    + "`, the roles that use Athena may describe it. Athena requires that, and it shows none of the database's tables.")
            .byShell(commands));
  }

  private void sharing(List<Prerequisites.Shared> shared, Optional<String> deployer) {
    if (shared.isEmpty()) {
      return;
    }
    tasks.add(
        first(
                "The deploying role has AWS's policy `"
                    + SHARING_POLICY
                    + "`, which grants to other accounts need.")
            .byShell(
                List.of(
                    Commands.setDeployer(deployer),
                    "aws iam attach-role-policy --role-name \"${deployer##*/}\" \\",
                    "  --policy-arn "
                        + environment.arn("iam", "", "aws", "policy/" + SHARING_POLICY))));
    tasks.add(
        first(
            "If the Glue catalog has a resource policy, it lets `ram.amazonaws.com` use `glue:ShareResource` on the catalog, its databases and its tables."
                + " If the catalog is encrypted, its key is your own and the other accounts may decrypt with it."));
    if (shared.stream().anyMatch(each -> each.database().isNamespace())) {
      String version = "Parameters.CROSS_ACCOUNT_VERSION";
      tasks.add(
          first(
                  "Lake Formation's cross account version is 4 or later, which sharing S3 Tables needs.")
              .byShell(
                  lake.changeSettings(
                      "", "." + version + " |= ([. // 1 | tonumber, 4] | max | tostring)"))
              .checked(
                  "cross-account-version",
                  LakeCommands.settings(
                      "to_number(DataLakeSettings." + version + " || '1') >= `4`")));
    }
  }
}
