package lakewright.cli;

import lakewright.render.Lines;
import lakewright.spec.EntryKind;

/** Reports problems and writes nothing. */
final class ValidateCommand extends Command {
  private final ProjectOptions project = new ProjectOptions(this);

  ValidateCommand() {
    super(
        "Report every problem in the specs and samples, and write nothing.",
        "lakewright validate",
        "lakewright validate --specs platform/specs");
  }

  @Override
  public Integer call() {
    Build build = new Build(project.specs());
    int status = project.finish(build);
    if (status == 0) {
      out()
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
