package lakewright.plan.prerequisite;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lakewright.model.Deployment;
import lakewright.model.LakeGrant;
import lakewright.model.Table;
import lakewright.model.Writer;
import lakewright.plan.prerequisite.AdminTask.When;
import lakewright.plan.prerequisite.AdminTask.Who;
import lakewright.render.Markdown;

/** Says what keeps producers running, ahead of the steps that would cut them off. */
final class WriterTasks {
  private static final int MOST_NAMED = 20;

  private WriterTasks() {}

  static List<AdminTask> of(Deployment deployment) {
    List<AdminTask> tasks = new ArrayList<>();
    if (deployment.catalog().datasets().isEmpty()) {
      return tasks;
    }
    if (deployment.environment().usesLakeFormation()) {
      tasks.add(
          AdminTask.of(
              When.BEFORE_TERRAFORM,
              Who.LAKE,
              "Every role that produces a dataset is under `writers` in the specs, or has grants of its own."
                  + " Registering a location or revoking `IAMAllowedPrincipals` stops any other that uses the catalog."
                  + unwritten(deployment)));
      grantsAhead(deployment).ifPresent(tasks::add);
    }
    if (deployment.access().bootstrap().filter(ours -> !ours.buckets().isEmpty()).isPresent()) {
      tasks.add(
          AdminTask.of(
              When.BEFORE_APPLY,
              Who.ACCOUNT,
              "A producer is pointed at a new bucket only now, and only if it is under `writers`, which gives it the bucket's key too."
                  + " It must use TLS. A service that writes without a role, or a role of another account, needs statements in the module's variables for the bucket and its key."));
    }
    return tasks;
  }

  private static String unwritten(Deployment deployment) {
    Set<String> written = new HashSet<>();
    deployment.jobs().backfills().forEach(backfill -> written.add(backfill.into()));
    deployment.access().writers().stream()
        .flatMap(writer -> writer.targets().stream())
        .forEach(target -> written.add(target.entry()));
    List<String> names =
        deployment.catalog().datasets().stream()
            .map(Table::name)
            .filter(name -> !written.contains(name))
            .sorted()
            .toList();
    if (names.isEmpty()) {
      return "";
    }
    return " No writer is declared for "
        + (names.size() > MOST_NAMED
            ? "more than " + MOST_NAMED + " datasets"
            : Markdown.codes(names))
        + ".";
  }

  /** Terraform and apply make the same grants, but some revokes must come before they run. */
  private static Optional<AdminTask> grantsAhead(Deployment deployment) {
    Set<String> holders =
        deployment.access().lakeGrants().stream()
            .map(LakeGrant::holder)
            .collect(Collectors.toSet());
    List<String> running =
        deployment.access().writers().stream()
            .map(writer -> Writer.key(writer.name()))
            .filter(
                key ->
                    holders.contains(key)
                        && deployment.access().roles().named(key).trust().isEmpty())
            .toList();
    if (running.isEmpty()) {
      return Optional.empty();
    }
    String files =
        running.stream()
            .map(key -> "lakeformation/grants/" + key + "/*.json")
            .collect(Collectors.joining(" "));
    return Optional.of(
        AdminTask.of(
                When.BEFORE_TERRAFORM,
                Who.LAKE,
                "Writers that run already have their grants before anything below is registered or revoked."
                    + " Run this in the folder of this file. It reports an error for what does not exist yet, which gets its grants when it is made.")
            .byShell(
                List.of(
                    "for grant in " + files + "; do",
                    "  "
                        + Commands.aws(deployment.environment(), "lakeformation grant-permissions")
                        + " --cli-input-json \"file://$grant\"",
                    "done")));
  }
}
