package lakewright.emit.bootstrap;

import java.util.List;
import java.util.stream.Stream;
import lakewright.emit.Artifact;
import lakewright.model.Bootstrap;
import lakewright.model.Deployment;
import lakewright.model.Environment;
import lakewright.model.Policy;
import lakewright.plan.Plan;

/** The documents that an administrator attaches to the role that runs Terraform and apply.sh. */
final class DeployerPolicies {
  private DeployerPolicies() {}

  static List<Artifact> of(Deployment deployment, Bootstrap bootstrap, Plan plan) {
    Environment environment = deployment.environment();
    Allowances terraform = new Allowances(environment);
    RoleRights.add(terraform, deployment);
    StorageRights.add(terraform, deployment, bootstrap);
    CatalogRights.add(terraform, deployment, bootstrap);
    PipelineRights.add(terraform, deployment);

    Allowances apply = new Allowances(environment);
    ScriptRights.add(apply, deployment, plan);

    Allowances data = new Allowances(environment);
    bootstrap.dataRights().forEach(data::add);

    // Tagging a key that has no id yet cannot be kept from other keys, so this stands alone, to be
    // detached after the first apply.
    Allowances once = new Allowances(environment);
    if (bootstrap.key().isPresent()) {
      once.allow(
          "CreateKey",
          "kms: CreateKey TagResource",
          Allowances.ANYWHERE,
          Policy.Condition.equalTo(
              "aws:RequestTag/" + StorageResources.KEY_TAG, environment.prefix()));
    }
    return Stream.of(
            terraform.files("terraform"),
            apply.files("apply"),
            data.files("data"),
            once.files("create-key"))
        .flatMap(List::stream)
        .toList();
  }
}
