package lakewright.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints the shell's completion script. */
@Command(
    name = "completion",
    description = "Print a script that completes commands and options in bash and zsh.",
    footerHeading = "%nExamples:%n",
    footer = "  source <(lakewright completion)")
@SuppressWarnings("NullAway.Init") // picocli fills the field
final class CompletionCommand implements Runnable {
  @Spec CommandSpec command;

  @Override
  public void run() {
    // A new command line, because the running one holds only this command.
    command.commandLine().getOut().print(AutoComplete.bash("lakewright", Main.commandLine()));
  }
}
