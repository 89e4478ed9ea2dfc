package lakewright.deploy;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import lakewright.aws.AwsAccount;
import lakewright.aws.RedshiftData;
import lakewright.deploy.job.Job;
import lakewright.deploy.ledger.Ledger;
import lakewright.deploy.ledger.LedgerTables;
import lakewright.deploy.ledger.Lock;
import lakewright.deploy.send.Interruption;
import lakewright.deploy.send.Sender;
import lakewright.deploy.send.Services;
import lakewright.deploy.steps.DeployFailure;
import lakewright.deploy.steps.Output;
import lakewright.model.ExternalPipeline;
import lakewright.render.Lines;
import org.jspecify.annotations.Nullable;

/** One command's connection to an environment's account. */
public final class Session {
  final Output output;
  final Path folder;
  final Services services;
  final Progress progress;
  final Ledger ledger;
  private final @Nullable LedgerTables tables;

  /**
   * How a command reaches the account.
   *
   * @param folder the environment's, in the output
   * @param user to log in to a Redshift cluster as; else empty
   * @param secret the ARN of a secret to log in with; else empty
   */
  public record Settings(
      Path folder,
      Output output,
      String user,
      String secret,
      Progress progress,
      Interruption interruption) {}

  /** Fails unless the credentials are for the environment's account. */
  Session(Settings settings, boolean runsJobs) {
    this.output = settings.output;
    this.folder = settings.folder;
    this.progress = settings.progress;
    RedshiftData.Login login = login(settings);
    this.services =
        new Services(
            AwsAccount.open(output.environment(), output.account(), output.region()),
            athena(output.athena(), runsJobs),
            login,
            new Sender(
                settings.interruption, runsJobs, note -> settings.progress.note("  " + note)));
    LedgerTables inRedshift = login == null ? null : new LedgerTables(services.redshift(), output);
    this.tables = inRedshift;
    this.ledger =
        new Ledger(output, services.parameters(), () -> Objects.requireNonNull(inRedshift));
  }

  /** Frees the lock of an apply, or those of a job or of a pipeline's jobs. */
  public static void unlock(Settings settings, String name) {
    List<String> jobs =
        name.isEmpty()
            ? List.of("")
            : Job.named(name, settings.output, false).stream().map(Job::name).toList();
    Session session = new Session(settings, false);
    for (String job : jobs) {
      Lock lock = new Lock(session.output, session.services.parameters(), job);
      List<String> holders = lock.free();
      session.progress.say(
          holders.isEmpty()
              ? "The lock " + lock.name() + " was free."
              : "Freed the lock "
                  + lock.name()
                  + " of "
                  + Lines.single(String.join(" and ", holders))
                  + ".");
    }
  }

  /** Empty if the environment has no warehouse. */
  Optional<LedgerTables> tables() {
    return Optional.ofNullable(tables);
  }

  /** Takes a job's name, or empty text for the lock of an apply. */
  void locked(String job, Runnable work) {
    new Lock(output, services.parameters(), job)
        .holding(services.account().caller(), work, note -> progress.note("warning: " + note));
  }

  private static Output.Athena athena(Output.Athena place, boolean runsJobs) {
    return runsJobs && !place.results().isEmpty()
        ? new Output.Athena(place.workgroup(), place.results() + ExternalPipeline.RESULTS)
        : place;
  }

  private static RedshiftData.@Nullable Login login(Settings settings) {
    Output.Redshift warehouse = settings.output.redshift();
    if (!settings.user.isEmpty() && !settings.secret.isEmpty()) {
      throw DeployFailure.wrongUsage("give a Redshift user or a secret, not both.");
    }
    if (warehouse == null) {
      return null;
    }
    if (!settings.user.isEmpty() && warehouse.cluster().isEmpty()) {
      throw DeployFailure.wrongUsage(
          "only a cluster takes a Redshift user. With a workgroup, use a secret or your IAM identity.");
    }
    return new RedshiftData.Login(
        given(warehouse.workgroup()),
        given(warehouse.cluster()),
        warehouse.database(),
        given(settings.user),
        given(settings.secret));
  }

  private static @Nullable String given(String value) {
    return value.isEmpty() ? null : value;
  }
}
