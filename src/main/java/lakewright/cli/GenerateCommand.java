package lakewright.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.emit.Artifact;
import lakewright.model.Deployment;
import lakewright.output.Change;
import lakewright.output.ChangeWriter;
import lakewright.output.Diffs;
import lakewright.output.OutputException;
import lakewright.output.OutputFolder;
import lakewright.render.Lines;
import lakewright.spec.EntryKind;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Writes the output, or compares it with the disk. */
@Command(
    name = "generate",
    description = "Write IAM, DDL, loads, pipelines and Terraform for each environment.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  lakewright generate",
      "  lakewright generate --env prod --out build/generated",
      "  lakewright generate --check"
    })
final class GenerateCommand implements Callable<Integer> {
  @Mixin ProjectOptions project = new ProjectOptions();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The folder to write. Default: generated.")
  Path out = Path.of("generated");

  @Option(
      names = "--env",
      paramLabel = "NAME",
      description = "Write only this environment. May be repeated.")
  List<String> environments = new ArrayList<>();

  @Option(
      names = "--check",
      description =
          "Write nothing. Print a diff and fail if anything is stale, missing or left over.")
  boolean check;

  @Override
  public Integer call() {
    Build build = new Build(project.specs);
    String summary = "";
    try {
      summary = build.problems.hasErrors() ? "" : generate(build);
    } catch (OutputException failure) {
      failure.report(build.problems);
    }
    int status = project.finish(build);
    if (status == 0) {
      project.out().println(summary);
    }
    return status;
  }

  private String generate(Build build) {
    List<Deployment> chosen =
        environments.isEmpty()
            ? build.deployments
            : environments.stream()
                .distinct()
                .map(name -> project.deployment(build, name))
                .toList();
    OutputFolder folder = new OutputFolder(out, build.problems);
    int files = 0;
    for (Deployment deployment : chosen) {
      List<Artifact> artifacts = build.artifacts(deployment);
      folder.compare(deployment.environment().name(), artifacts);
      files += artifacts.size();
    }
    if (environments.isEmpty()) {
      folder.compareOthers(build.specs.names(EntryKind.ENVIRONMENTS));
    }
    // Records first: the output can always be made from them again.
    List<Change> changes = new ArrayList<>(build.records.changes());
    int records = changes.size();
    changes.addAll(folder.changes());
    if (check) {
      reportStale(changes, folder.strays(), build.problems);
    } else if (!build.problems.hasErrors()) {
      ChangeWriter.write(changes);
    }
    long changed =
        changes.stream().skip(records).filter(change -> !OutputFolder.isManifest(change)).count();
    return out
        + " is up to date: "
        + Lines.count(files, "file")
        + " for "
        + Lines.count(chosen.size(), "environment")
        + (check ? "." : ", " + changed + " changed.")
        + (records == 0 ? "" : " " + Lines.count(records, "record") + " changed.");
  }

  private void reportStale(List<Change> changes, List<Path> strays, Diagnostics problems) {
    List<Change> shown =
        changes.stream().filter(change -> !OutputFolder.isManifest(change)).toList();
    (shown.isEmpty() ? changes : shown)
        .forEach(change -> Diffs.of(change).forEach(project.out()::println));
    project.out().flush();
    if (!changes.isEmpty()) {
      problems.error(
          "stale-output",
          Position.of(out),
          Lines.count(Math.max(1, shown.size()), "file") + " would change",
          "Run lakewright generate, and commit the result.");
    }
    for (Path stray : strays) {
      problems.error(
          "foreign-file",
          Position.of(stray),
          "this file is left over: no spec produces it",
          "Delete it, or move it out of " + out + ".");
    }
  }
}
