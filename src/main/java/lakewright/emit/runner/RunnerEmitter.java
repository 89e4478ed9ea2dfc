package lakewright.emit.runner;

import java.util.List;
import java.util.stream.Stream;
import lakewright.emit.Artifact;
import lakewright.render.Template;

/** Writes apply.sh and its jq modules, which are the same for every environment. */
public final class RunnerEmitter {
  private static final List<Artifact> FILES =
      Stream.of(
              "apply.sh",
              "apply/choice.jq",
              "apply/days.jq",
              "apply/grants.jq",
              "apply/ledger.jq",
              "apply/partitions.jq",
              "apply/plan.jq",
              "apply/requests.jq",
              "apply/shell.jq")
          .map(
              path ->
                  new Artifact(path, Template.named("runner/verbatim").with("file", path).render()))
          .toList();

  private RunnerEmitter() {}

  public static List<Artifact> emit() {
    return FILES;
  }
}
