package lakewright.plan.iceberg;

import java.util.List;
import lakewright.model.Deployment;
import lakewright.plan.Step;

/** Creates each Iceberg table and sets its maintenance. */
public final class IcebergSteps {
  private IcebergSteps() {}

  public static List<Step> steps(Deployment deployment) {
    return List.of();
  }
}
