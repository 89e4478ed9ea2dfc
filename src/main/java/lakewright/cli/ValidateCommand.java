package lakewright.cli;

import java.util.concurrent.Callable;
import lakewright.render.Lines;
import lakewright.spec.EntryKind;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Reports problems and writes nothing. */
@Command(
    name = "validate",
    description = "Report every problem in the specs and samples, and write nothing.",
    footerHeading = "%nExamples:%n",
    footer = {"  lakewright validate", "  lakewright validate --specs platform/specs"})
final class ValidateCommand implements Callable<Integer> {
  @Mixin ProjectOptions project = new ProjectOptions();

  @Override
  public Integer call() {
    Build build = new Build(project.specs);
    int status = project.finish(build);
    if (status == 0) {
      project
          .out()
          .println(
              "No errors in "
                  + Lines.count(build.specs.entries(EntryKind.DATASETS).size(), "dataset")
                  + " and "
                  + Lines.count(build.deployments.size(), "environment")
                  + ".");
    }
    return status;
  }
}
