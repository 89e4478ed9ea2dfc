package lakewright.cli;

import java.util.List;
import java.util.TreeSet;
import java.util.function.Supplier;
import lakewright.deploy.Apply;

/** Brings an account to the output. */
final class ApplyCommand extends Command {
  private final AccountOptions account = new AccountOptions(this);

  private final Supplier<List<String>> adopted =
      repeatedOption(
          "--adopt",
          "DATASET",
          "Take over this dataset's existing table, if the columns match, or replace this existing view. May be repeated.");

  private final Supplier<String> done =
      option(
          "--done",
          "STEP",
          String.class,
          "",
          "Mark this interrupted step as done in the ledger, without sending it again.");

  ApplyCommand() {
    super(
        "Make the account match the generated files: schemas, migrations, tables, views, grants and uploads.",
        "lakewright apply --env prod",
        "lakewright apply --env prod --adopt orders");
  }

  @Override
  public Integer call() {
    return account.perform(
        settings -> {
          Apply.apply(settings, new TreeSet<>(adopted.get()), done.get());
          return 0;
        });
  }
}
