package lakewright.cli;

import java.util.Optional;
import java.util.function.Supplier;
import lakewright.deploy.Session;

/** Frees a lock. */
final class UnlockCommand extends Command {
  private final AccountOptions account = new AccountOptions(this);

  private final Supplier<Optional<String>> name =
      optionalParameter(
          "NAME", String.class, "The job or pipeline. Without one, the lock of apply.");

  UnlockCommand() {
    super(
        "Free the lock of a run that was killed. Make sure first that the run is dead.",
        "lakewright unlock --env prod",
        "lakewright unlock orders --env prod");
  }

  @Override
  public Integer call() {
    return account.perform(
        settings -> {
          Session.unlock(settings, name.get().orElse(""));
          return 0;
        });
  }
}
