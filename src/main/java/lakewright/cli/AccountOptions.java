package lakewright.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import lakewright.aws.AwsFailure;
import lakewright.deploy.Progress;
import lakewright.deploy.Session;
import lakewright.deploy.send.Interruption;
import lakewright.deploy.send.StatementFailure;
import lakewright.deploy.steps.DeployFailure;
import lakewright.deploy.steps.StepsFile;
import lakewright.render.Lines;

/** What plan, apply, run and unlock share: where the output is, and how to log in. */
final class AccountOptions {
  /** Time to cancel a statement and free a lock, after which the process ends regardless. */
  private static final Duration GRACE = Duration.ofSeconds(30);

  final Supplier<String> environment;

  private final Supplier<Path> out;

  private final Supplier<String> user;

  private final Supplier<String> secret;

  private final Command command;

  AccountOptions(Command command) {
    this.command = command;
    this.environment = command.requiredOption("--env", "NAME", String.class, "The environment.");
    this.out =
        command.option(
            "--out",
            "DIR",
            Path.class,
            Path.of("generated"),
            "The folder that generate wrote. Default: generated.");
    this.user =
        command.option(
            "--db-user",
            "NAME",
            String.class,
            System.getenv().getOrDefault("LAKEWRIGHT_DB_USER", ""),
            "Log in to a Redshift cluster as this user. Default: LAKEWRIGHT_DB_USER, or else your IAM identity.");
    this.secret =
        command.option(
            "--secret-arn",
            "ARN",
            String.class,
            System.getenv().getOrDefault("LAKEWRIGHT_SECRET_ARN", ""),
            "Log in to Redshift with this secret. Default: LAKEWRIGHT_SECRET_ARN.");
  }

  /** Returns the work's exit status, or prints its failure. A signal lets it end in good order. */
  int perform(ToIntFunction<Session.Settings> work) {
    return perform(work, message -> {});
  }

  /** Also tells the listener why the work failed, if it does. */
  int perform(ToIntFunction<Session.Settings> work, Consumer<String> onError) {
    Progress progress = new Progress(command.out(), command.err());
    Consumer<String> report = onError.andThen(message -> progress.note("error: " + message));
    Interruption interruption = new Interruption();
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  interruption.request();
                  ended.completeOnTimeout(false, GRACE.toSeconds(), TimeUnit.SECONDS).join();
                }));
    try {
      Path folder = out.get().resolve(environment.get());
      return work.applyAsInt(
          new Session.Settings(
              folder, StepsFile.read(folder), user.get(), secret.get(), progress, interruption));
    } catch (DeployFailure failure) {
      report.accept(String.valueOf(failure.getMessage()));
      return failure.isWrongUsage() ? 2 : 1;
    } catch (AwsFailure failure) {
      report.accept(failure.explanation());
      return 1;
    } catch (StatementFailure failure) {
      report.accept(
          "Redshift refused a statement on its catalog or on the ledger: "
              + Lines.single(failure.error()));
      return 1;
    } finally {
      ended.complete(true);
    }
  }
}
