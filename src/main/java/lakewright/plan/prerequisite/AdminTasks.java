package lakewright.plan.prerequisite;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import lakewright.model.Bootstrap;
import lakewright.model.Deployment;
import lakewright.model.Environment;
import lakewright.model.Prerequisites;
import lakewright.model.Role;
import lakewright.model.Warehouse;
import lakewright.plan.prerequisite.AdminTask.When;
import lakewright.plan.prerequisite.AdminTask.Who;
import lakewright.render.Markdown;

/** Puts each prerequisite into words, commands and checks. */
public final class AdminTasks {
  private final Environment environment;
  private final List<AdminTask> tasks = new ArrayList<>();

  private AdminTasks(Environment environment) {
    this.environment = environment;
  }

  /** In the order that they are needed, and then by who must act. */
  public static List<AdminTask> of(Deployment deployment) {
    Environment environment = deployment.environment();
    Prerequisites needs = deployment.access().prerequisites();
    Optional<Bootstrap> bootstrap = deployment.access().bootstrap();
    AdminTasks writer = new AdminTasks(environment);
    List<AdminTask> tasks = writer.tasks;
    Optional<String> deployer = bootstrap.flatMap(Bootstrap::deployer);
    // First, so that writers are granted before anything cuts them off.
    tasks.addAll(WriterTasks.of(deployment));
    bootstrap.ifPresent(ours -> tasks.addAll(BootstrapTasks.of(deployment, ours)));
    if (environment.usesLakeFormation()) {
      tasks.add(LakeDeployerTasks.administrator(environment, deployer));
    }
    tasks.addAll(ExistenceTasks.of(deployment, deployer));
    writer.s3Tables(needs.containers());
    writer.jobs(needs.workgroups(), needs.redshift());
    needs.workgroups().ofReaders().forEach(rule -> tasks.add(WorkgroupTasks.of(rule)));
    if (!needs.redshift().roles().isEmpty()) {
      tasks.add(WarehouseRoleTasks.of(environment, needs.redshift().roles()));
    }
    tasks.addAll(ReaderIsolationTasks.of(needs.redshift()));
    needs
        .lakeFormation()
        .map(lake -> LakeFormationTasks.of(deployment, lake, deployer))
        .ifPresent(tasks::addAll);
    needs.attachments().forEach(writer::attachment);
    return tasks.stream()
        .sorted(Comparator.comparing(AdminTask::when).thenComparing(AdminTask::who))
        .toList();
  }

  private void s3Tables(Prerequisites.Containers needs) {
    needs
        .tableBuckets()
        .forEach(
            (bucket, namespaces) ->
                addFirst(
                    "The table bucket "
                        + Markdown.code(bucket)
                        + " exists"
                        + (namespaces.isEmpty()
                            ? "."
                            : ", and holds " + Markdown.codes(namespaces) + ".")));
    needs
        .tableKeys()
        .forEach(
            (bucket, key) ->
                addFirst(
                    "The policy of "
                        + Markdown.code(key)
                        + " lets `maintenance.s3tables.amazonaws.com` use `kms:GenerateDataKey` and `kms:Decrypt` for the tables of "
                        + Markdown.code(bucket)
                        + "."));
    if (needs.s3TablesCatalog()) {
      tasks.add(S3TablesTasks.catalog(environment));
    }
  }

  private void jobs(Prerequisites.Workgroups athena, Prerequisites.Redshift redshift) {
    String workgroup = environment.athena().workgroup();
    if (athena.writesS3Tables()) {
      tasks.add(WorkgroupTasks.writesS3Tables(workgroup));
    }
    for (Prerequisites.ForeignRead read : redshift.foreignReads()) {
      add(
          When.BEFORE_ACTIVATING,
          Who.WAREHOUSE,
          "The user "
              + Markdown.code(read.user().name())
              + " may read "
              + Markdown.code(read.table())
              + ".");
    }
    redshift.dataPipelineUser().ifPresent(this::dataPipeline);
    if (athena.runsPipelines()) {
      tasks.add(WorkgroupTasks.runsPipelines(workgroup));
    }
  }

  private void dataPipeline(String user) {
    addFirst("The account already uses Data Pipeline, which is closed to new ones.");
    add(
        When.BEFORE_ACTIVATING,
        Who.ACCOUNT,
        "Terraform is given `data_pipeline_start_date`, and `data_pipeline_password` for the Redshift user "
            + Markdown.code(user)
            + ". Its state will hold the password.");
  }

  private void attachment(Prerequisites.Attachment attachment) {
    Role role = attachment.role();
    if (attachment.ownPolicies()) {
      // Only Terraform would have filled these ids in.
      boolean hasStandIn =
          role.resources().anyMatch(arn -> Bootstrap.isKey(arn) || Warehouse.isLookedUp(arn));
      add(
          When.BEFORE_APPLY,
          Who.ACCOUNT,
          "The policies in `"
              + role.folder()
              + "` are attached to "
              + Markdown.code(role.arn())
              + (hasStandIn ? ", with the real id in place of each id in capitals." : "."));
    }
    if (role.ownership() != Role.Ownership.DOCUMENTS_ONLY) {
      tasks.addAll(PermissionSetTasks.of(environment, role));
    }
    for (Role.OwnerPolicy owner : attachment.forOwners()) {
      add(
          When.BEFORE_APPLY,
          owner.account().equals(environment.account()) ? Who.ACCOUNT : Who.OTHER_ACCOUNT,
          "Account "
              + owner.account()
              + " has merged `"
              + role.file(owner)
              + "` into the policy of "
              + Markdown.code(owner.resource())
              + ".");
    }
  }

  private void addFirst(String text) {
    tasks.add(AdminTask.first(text));
  }

  private void add(When when, Who who, String text) {
    tasks.add(AdminTask.of(when, who, text));
  }
}
