package lakewright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import lakewright.render.Markdown;
import lakewright.testing.Approved;
import lakewright.testing.Project;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The command reference and the shell's completion come from picocli's model. */
class CommandsPageTest {
  private static final Path PAGE = Path.of("docs/commands.md");
  private static final String MARKER = "<!-- CommandsPageTest writes the rest of this page. -->\n";

  @Test
  void thePageListsEveryCommandAndOption() throws IOException {
    StringBuilder text = new StringBuilder();
    Main.commandLine()
        .getSubcommands()
        .values()
        .forEach(command -> text.append(section(command.getCommandSpec())));

    Approved.verifyRest(PAGE, MARKER, text.toString());
  }

  @Test
  void everyExampleParses() {
    for (CommandLine command : Main.commandLine().getSubcommands().values()) {
      assertThat(examples(command.getCommandSpec()))
          .isNotEmpty()
          .filteredOn(example -> example.contains("lakewright "))
          .allSatisfy(
              example ->
                  assertThat(
                          Main.commandLine()
                              .parseArgs(
                                  example.replaceAll(".*lakewright |\\)$| >.*", "").split(" "))
                              .subcommand()
                              .commandSpec()
                              .name())
                      .isEqualTo(command.getCommandName()));
    }
  }

  @Test
  void completionKnowsEveryCommand() {
    String script = Project.command("completion").out();

    assertThat(Main.commandLine().getSubcommands().keySet())
        .allSatisfy(
            name -> assertThat(script).contains("function _picocli_lakewright_" + name + "()"));
  }

  private static String section(CommandSpec command) {
    StringBuilder rows = new StringBuilder();
    command
        .positionalParameters()
        .forEach(
            parameter ->
                rows.append(
                    row(
                        parameter.paramLabel(),
                        parameter.arity().min() > 0,
                        parameter.description())));
    for (OptionSpec option : command.options()) {
      if (!option.usageHelp() && !option.versionHelp()) {
        rows.append(
            row(
                option.longestName() + (option.arity().max() > 0 ? " " + option.paramLabel() : ""),
                option.required(),
                option.description()));
      }
    }
    return "\n## %s\n\n%s\n\n%s```sh\n%s\n```\n"
        .formatted(
            command.name(),
            Markdown.text(String.join(" ", command.usageMessage().description())),
            rows.isEmpty() ? "" : "| Argument | Meaning |\n|---|---|\n" + rows + "\n",
            String.join("\n", examples(command).toList()));
  }

  private static String row(String argument, boolean required, String[] description) {
    return "| `%s` | %s%s |\n"
        .formatted(
            argument, Markdown.text(String.join(" ", description)), required ? " Required." : "");
  }

  private static Stream<String> examples(CommandSpec command) {
    return Stream.of(command.usageMessage().footer())
        .filter(line -> line.startsWith("  "))
        .map(String::strip);
  }
}
