package lakewright.plan.pipeline;

import java.util.List;
import lakewright.model.Deployment;
import lakewright.plan.Plan;
import lakewright.plan.Step;

/** Uploads the scripts that pipelines run. */
public final class PipelineSteps {
  private PipelineSteps() {}

  public static List<Step> steps(Deployment deployment, Plan jobs) {
    return List.of();
  }
}
