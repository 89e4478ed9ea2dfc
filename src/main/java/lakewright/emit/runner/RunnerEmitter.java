package lakewright.emit.runner;

import java.util.List;
import lakewright.emit.Artifact;
import lakewright.model.Deployment;
import lakewright.plan.Plan;

/** Writes apply.sh. */
public final class RunnerEmitter {
  private RunnerEmitter() {}

  public static List<Artifact> emit(Deployment deployment, Plan plan) {
    return List.of();
  }
}
