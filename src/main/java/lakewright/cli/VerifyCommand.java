package lakewright.cli;

import java.io.PrintWriter;
import java.util.function.Supplier;
import lakewright.aws.AwsFailure;
import lakewright.aws.IamReader;
import lakewright.model.Deployment;
import lakewright.render.Lines;
import lakewright.verify.Verification;

/** Compares an account's roles with the specs. */
final class VerifyCommand extends Command {
  private final ProjectOptions project = new ProjectOptions(this);

  private final Supplier<String> environment =
      requiredOption("--env", "NAME", String.class, "The environment whose account to read.");

  VerifyCommand() {
    super(
        "Compare the deployed IAM roles with the generated ones. Changes nothing.",
        "lakewright verify --env prod",
        "AWS_PROFILE=audit lakewright verify --env prod");
  }

  @Override
  public Integer call() {
    Build build = new Build(project.specs());
    if (build.problems.hasErrors()) {
      return project.finish(build);
    }
    Deployment deployment = project.deployment(build, environment.get());
    try (IamReader account = new IamReader(deployment.environment())) {
      Verification verification =
          Verification.of(
              deployment.access().roles(),
              deployment.environment().permissionsBoundary(),
              account::role);
      project.finish(build);
      print(verification, deployment, out());
      return verification.differences().isEmpty() ? 0 : 1;
    } catch (AwsFailure failure) {
      return fail(build, deployment, failure);
    }
  }

  /** A person gets one line, and a program a diagnostic like any other. */
  private int fail(Build build, Deployment deployment, AwsFailure failure) {
    if (project.printer.format.get() == DiagnosticPrinter.Format.TEXT) {
      project.finish(build);
      err().println("error: " + failure.explanation());
      return 1;
    }
    build.problems.error(
        "unreadable-account",
        deployment.environment().origin().at(),
        failure.explanation(),
        "Nothing was compared.");
    return project.finish(build);
  }

  private static void print(Verification verification, Deployment deployment, PrintWriter out) {
    verification
        .differences()
        .forEach(
            (role, lines) -> {
              out.println(role);
              lines.forEach(line -> out.println("  " + line));
            });
    verification
        .assumed()
        .forEach(arn -> out.println("Taken as the id that Terraform filled in: " + arn));
    String roles =
        Lines.count(deployment.access().roles().size(), "role")
            + " of account "
            + deployment.environment().account();
    int differing = verification.differences().size();
    out.println(
        differing == 0
            ? "No differences in " + roles + "."
            : "Differences in " + differing + " of " + roles + ".");
  }
}
