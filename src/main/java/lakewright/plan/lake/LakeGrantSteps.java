package lakewright.plan.lake;

import java.util.ArrayList;
import java.util.List;
import lakewright.model.Deployment;
import lakewright.model.LakeGrant;
import lakewright.plan.Action;
import lakewright.plan.Step;

/** Makes the Lake Formation grants on tables that Terraform does not know. */
public final class LakeGrantSteps {
  private LakeGrantSteps() {}

  public static List<Step> steps(Deployment deployment) {
    List<Step> steps = new ArrayList<>();
    for (LakeGrant grant : deployment.access().lakeGrants()) {
      if (grant.byScript()) {
        steps.add(
            Step.of(
                "lake-grant:" + grant.holder() + ":" + grant.key(),
                "Grant "
                    + grant.holder()
                    + " "
                    + String.join(", ", grant.permissions())
                    + " on "
                    + grant.tableName(),
                deployment.environment().origin(),
                Step.Phase.GRANT,
                Action.Api.of(
                    "lakeformation", "grant-permissions", grant.file(), grant.apiInput())));
      }
    }
    return steps;
  }
}
