package lakewright.cli;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.function.Supplier;
import lakewright.deploy.Run;
import lakewright.deploy.job.Days;
import lakewright.deploy.steps.DeployFailure;

/** Runs a job or a pipeline. */
final class RunCommand extends Command {
  private final AccountOptions account = new AccountOptions(this);

  private final Supplier<String> name =
      parameter("NAME", String.class, "A dataset, backfill, view or pipeline.");

  private final Supplier<String> from =
      option(
          "--from",
          "DAY",
          String.class,
          "",
          "The first UTC day, as 2026-01-01, in place of the job's window or range.");

  private final Supplier<String> to = option("--to", "DAY", String.class, "", "The last UTC day.");

  private final Supplier<Boolean> full =
      flag("--full", "Read everything, and not only what is due.");

  private final Supplier<Boolean> dry =
      flag("--dry-run", "List the steps and their days, and run none.");

  RunCommand() {
    super(
        "Run a load, a backfill, a refresh or a whole pipeline.",
        "lakewright run orders --env prod",
        "lakewright run orders --env prod --from 2026-01-01 --to 2026-01-31",
        "lakewright run nightly --env prod");
  }

  @Override
  public Integer call() {
    return account.perform(
        settings -> {
          Run.run(settings, name.get(), days(), full.get(), dry.get());
          return 0;
        });
  }

  private Optional<Days> days() {
    if (from.get().isEmpty() != to.get().isEmpty()) {
      throw DeployFailure.wrongUsage("give both --from and --to.");
    }
    if (from.get().isEmpty()) {
      return Optional.empty();
    }
    if (full.get()) {
      throw DeployFailure.wrongUsage("give either --full or --from and --to.");
    }
    Days days = new Days(day(from.get()), day(to.get()));
    if (days.from().isAfter(days.to())) {
      throw DeployFailure.wrongUsage("--from is after --to.");
    }
    return Optional.of(days);
  }

  private static LocalDate day(String text) {
    try {
      // The parser also takes a signed year of any length.
      return LocalDate.parse(text.matches("\\d{4}-.*") ? text : "");
    } catch (DateTimeParseException noDay) {
      throw DeployFailure.wrongUsage(text + " is not a day. Write one as 2026-01-31.");
    }
  }
}
