package lakewright.cli;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import lakewright.deploy.Apply;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Brings an account to the output. */
@Command(
    name = "apply",
    description =
        "Make the account match the generated files: schemas, migrations, tables, views, grants and uploads.",
    footerHeading = "%nExamples:%n",
    footer = {"  lakewright apply --env prod", "  lakewright apply --env prod --adopt orders"})
final class ApplyCommand implements Callable<Integer> {
  @Mixin AccountOptions account = new AccountOptions();

  @Option(
      names = "--adopt",
      paramLabel = "DATASET",
      description =
          "Take over this dataset's existing table, if the columns match, or replace this existing view. May be repeated.")
  Set<String> adopted = new HashSet<>();

  @Option(
      names = "--done",
      paramLabel = "STEP",
      description = "Mark this interrupted step as done in the ledger, without sending it again.")
  String done = "";

  @Override
  public Integer call() {
    return account.perform(
        settings -> {
          Apply.apply(settings, adopted, done);
          return 0;
        });
  }
}
