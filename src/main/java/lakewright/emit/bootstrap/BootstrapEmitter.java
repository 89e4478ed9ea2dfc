package lakewright.emit.bootstrap;

import java.util.List;
import lakewright.emit.Artifact;
import lakewright.model.Deployment;
import lakewright.plan.Plan;

/** Writes the resources that an empty account lacks. */
public final class BootstrapEmitter {
  private BootstrapEmitter() {}

  public static List<Artifact> emit(Deployment deployment, Plan plan) {
    return List.of();
  }
}
