package lakewright.plan.backfill;

import java.util.List;
import lakewright.model.Deployment;
import lakewright.plan.Step;

/** Renders each backfill as a job. */
public final class BackfillSteps {
  private BackfillSteps() {}

  public static List<Step> steps(Deployment deployment) {
    return List.of();
  }
}
