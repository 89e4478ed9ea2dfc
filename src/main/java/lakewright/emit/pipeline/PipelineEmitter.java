package lakewright.emit.pipeline;

import java.util.List;
import lakewright.emit.Artifact;
import lakewright.model.Deployment;
import lakewright.plan.Plan;

/** Writes each pipeline for its engine. */
public final class PipelineEmitter {
  private PipelineEmitter() {}

  public static List<Artifact> emit(Deployment deployment, Plan plan) {
    return List.of();
  }
}
