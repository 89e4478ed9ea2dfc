package lakewright.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import lakewright.diagnostic.Diagnostic;
import lakewright.diff.Summary;
import lakewright.model.Deployment;
import lakewright.records.RecordFile;
import lakewright.records.RecordKind;
import lakewright.spec.EntryKind;
import lakewright.spec.SpecFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Summarises a change of specs for a pull request. */
@Command(
    name = "diff",
    description =
        "Print what changes between the specs in another folder and ours, as Markdown, riskiest first.",
    footerHeading = "%nExamples:%n",
    footer = {"  git worktree add ../base main", "  lakewright diff --base ../base/specs"})
final class DiffCommand implements Callable<Integer> {
  private static final Set<String> REFUSED_CHANGES =
      Set.of("destructive-change", "impossible-change");

  @Mixin ProjectOptions project = new ProjectOptions();

  @Option(
      names = "--base",
      required = true,
      paramLabel = "DIR",
      description =
          "The specs to compare with, or a checkout that holds them. An empty folder makes everything new.")
  Path base = Path.of("");

  @Override
  public Integer call() {
    CompletableFuture<Optional<Build>> pending =
        CompletableFuture.completedFuture(baseFolder())
            .thenApplyAsync(folder -> folder.map(Build::new));
    Build ours = new Build(project.specs);
    Optional<Build> theirs = pending.join();
    List<Diagnostic> errors = ours.problems.errors();
    if (errors.stream().anyMatch(error -> !REFUSED_CHANGES.contains(error.code()))) {
      return project.finish(ours);
    }
    if (theirs.isPresent() && theirs.get().problems.hasErrors()) {
      return project.finish(theirs.get());
    }
    List<Deployment> before = theirs.map(build -> build.deployments).orElse(List.of());
    Optional<Integer> filesChanged =
        errors.isEmpty()
            ? Optional.of(
                countDiffering(theirs.map(DiffCommand::files).orElse(Map.of()), files(ours)))
            : Optional.empty();
    project.out().print(Summary.of(before, ours.deployments, renamed(ours), errors, filesChanged));
    return project.finish(ours);
  }

  /** Empty for a folder with no project, as the base of the pull request that adds one is. */
  private Optional<Path> baseFolder() {
    project.require(Files.isDirectory(base), "The base " + base + " is not a folder.");
    return Stream.of(
            base, base.resolve(project.specs.isAbsolute() ? Path.of("specs") : project.specs))
        .filter(folder -> SpecFiles.projectFile(folder).isPresent())
        .findFirst();
  }

  private static Map<String, String> renamed(Build build) {
    Map<String, String> renamed = new HashMap<>();
    for (RecordFile record : build.records.all(RecordKind.DATASETS)) {
      record.formerNames().stream()
          .filter(former -> !build.specs.names(EntryKind.DATASETS).contains(former))
          .forEach(former -> renamed.put(former, record.name()));
    }
    return renamed;
  }

  private static Map<String, String> files(Build build) {
    Map<String, String> files = new HashMap<>();
    for (Deployment deployment : build.deployments) {
      build
          .artifacts(deployment)
          .forEach(
              file ->
                  files.put(deployment.environment().name() + "/" + file.path(), file.content()));
    }
    return files;
  }

  private static int countDiffering(Map<String, String> before, Map<String, String> after) {
    return (int)
        Stream.concat(before.keySet().stream(), after.keySet().stream())
            .distinct()
            .filter(path -> !Objects.equals(before.get(path), after.get(path)))
            .count();
  }
}
