package lakewright.cli;

import picocli.AutoComplete;

/** Prints the shell's completion script. */
final class CompletionCommand extends Command {

  CompletionCommand() {
    super(
        "Print a script that completes commands and options in bash and zsh.",
        "source <(lakewright completion)");
  }

  @Override
  public Integer call() {
    // A new command line, because the running one holds only this command.
    out().print(AutoComplete.bash("lakewright", Main.commandLine()));
    return 0;
  }
}
