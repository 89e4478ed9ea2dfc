package lakewright.cli;

import java.util.List;
import java.util.TreeSet;
import java.util.function.Supplier;
import lakewright.deploy.Apply;
import lakewright.deploy.decide.Plan;
import lakewright.deploy.decide.PlanReport;

/** Shows what an apply would do. */
final class PlanCommand extends Command {
  private final AccountOptions account = new AccountOptions(this);

  private final Supplier<Boolean> check =
      flag("--check", "Fail if anything is due or has drifted.");

  private final Supplier<Boolean> json = flag("--json", "Print the plan as JSON.");

  private final Supplier<List<String>> adopted =
      repeatedOption(
          "--adopt", "DATASET", "Plan as apply would with this option. May be repeated.");

  PlanCommand() {
    super(
        "Read the account, and show what apply would do and what differs from the output. Changes nothing.",
        "lakewright plan --env prod",
        "lakewright plan --env prod --check --json");
  }

  @Override
  public Integer call() {
    return account.perform(
        settings -> {
          Plan plan = Apply.plan(settings, new TreeSet<>(adopted.get()));
          PlanReport report = new PlanReport(settings.output(), plan);
          out().print(json.get() ? report.json() : report.text());
          return check.get() && !plan.isClean() ? 1 : 0;
        },
        error -> {
          if (json.get()) {
            out().print(PlanReport.jsonOfFailure(account.environment.get(), error));
          }
        });
  }
}
