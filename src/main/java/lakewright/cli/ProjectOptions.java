package lakewright.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import lakewright.diagnostic.Suggestions;
import lakewright.model.Deployment;
import lakewright.spec.EntryKind;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of every command that reads a project, and how such a command ends. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class ProjectOptions {
  @Option(
      names = "--specs",
      paramLabel = "DIR",
      description = "The folder of specs. Default: specs.")
  Path specs = Path.of("specs");

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  PrintWriter out() {
    return command.commandLine().getOut();
  }

  /** Prints the diagnostics, and returns the exit status that they mean. */
  int finish(Build build) {
    DiagnosticPrinter.print(build.problems, build.specs.sources(), command.commandLine().getErr());
    return build.problems.hasErrors() ? 1 : 0;
  }

  /** Takes a build without errors, and a name from the command line. */
  Deployment deployment(Build build, String environment) {
    return build.deployments.stream()
        .filter(deployment -> deployment.environment().name().equals(environment))
        .findFirst()
        .orElseThrow(
            () ->
                new ParameterException(
                    command.commandLine(),
                    "There is no environment \""
                        + environment
                        + "\". "
                        + Suggestions.didYouMean(
                            environment, build.specs.names(EntryKind.ENVIRONMENTS))));
  }
}
