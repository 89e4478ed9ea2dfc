package lakewright.plan.view;

import java.util.List;
import lakewright.model.Deployment;
import lakewright.plan.Step;

/** Creates and refreshes each view. */
public final class ViewSteps {
  private ViewSteps() {}

  public static List<Step> steps(Deployment deployment) {
    return List.of();
  }
}
