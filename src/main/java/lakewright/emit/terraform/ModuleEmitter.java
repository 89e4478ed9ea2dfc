package lakewright.emit.terraform;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lakewright.emit.Addresses;
import lakewright.emit.Artifact;
import lakewright.model.Deployment;
import lakewright.model.Environment;
import lakewright.model.Origin;
import lakewright.model.Role;
import lakewright.render.Hcl;
import lakewright.render.Json;

/**
 * Writes the module's requirements, variable, guard and outputs. It has no provider and no backend.
 */
public final class ModuleEmitter {
  private ModuleEmitter() {}

  public static List<Artifact> emit(Deployment deployment) {
    Environment environment = deployment.environment();
    Origin origin = environment.origin();
    Hcl requirements =
        Hcl.block("terraform")
            .set("required_version", ">= 1.7.0")
            .add(
                Hcl.block("required_providers")
                    .set(
                        "aws",
                        Json.object("source", "hashicorp/aws", "version", ">= 6.46.0, < 7.0.0")));
    Hcl activate =
        Hcl.block("variable", "activate")
            .set(
                "description",
                "Starts the schedules. Set it once apply.sh has created what they load.")
            .set("type", Hcl.expression("bool"))
            .set("default", false);
    return List.of(
        Artifact.terraform("terraform", origin, List.of(requirements)),
        Artifact.terraform("variables", origin, List.of(activate)),
        Artifact.terraform("main", origin, main(environment)),
        Artifact.terraform("outputs", origin, outputs(deployment)));
  }

  private static List<Hcl> main(Environment environment) {
    List<Hcl> blocks = new ArrayList<>();
    blocks.add(Hcl.block("data", "aws_caller_identity", "current"));
    blocks.add(Hcl.block("data", "aws_region", "current"));
    blocks.add(
        Hcl.block("check", "target")
            .add(
                Hcl.block("assert")
                    .set(
                        "condition",
                        Hcl.expression(
                            "data.aws_caller_identity.current.account_id == \""
                                + environment.account()
                                + "\" && data.aws_region.current.region == \""
                                + environment.region()
                                + "\""))
                    .set(
                        "error_message",
                        "This module's ARNs are for account "
                            + environment.account()
                            + " in "
                            + environment.region()
                            + ", and the provider points elsewhere.")));
    if (!environment.tags().isEmpty()) {
      blocks.add(Hcl.block("locals").set("tags", environment.tags()));
    }
    return blocks;
  }

  private static List<Hcl> outputs(Deployment deployment) {
    Map<String, Object> roles = new TreeMap<>();
    deployment
        .roles()
        .forEach(role -> roles.put(Addresses.roleName(role), Addresses.roleArn(role)));
    return List.of(
        Hcl.block("output", "role_arns")
            .set("description", "The ARN of each role, by its purpose.")
            .set("value", roles),
        Hcl.block("output", "warehouse_role_arns")
            .set("description", "The roles that an administrator attaches to the warehouse.")
            .set(
                "value",
                deployment.roles().stream()
                    .filter(Role::forWarehouse)
                    .map(Addresses::roleArn)
                    .toList()));
  }
}
