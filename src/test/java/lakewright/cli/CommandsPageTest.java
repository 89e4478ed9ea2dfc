package lakewright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.render.Markdown;
import lakewright.testing.Approved;
import lakewright.testing.Project;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The command reference and the shell's completion come from picocli's model. */
class CommandsPageTest {
  private static final Path PAGE = Path.of("docs/commands.md");
  private static final String MARKER = "<!-- CommandsPageTest writes the rest of this page. -->\n";
  private static final int FEWEST_SHARING = 3;

  @Test
  void thePageListsEveryCommandAndOption() throws IOException {
    List<CommandSpec> commands =
        Main.commandLine().getSubcommands().values().stream()
            .map(CommandLine::getCommandSpec)
            .toList();
    Map<String, List<String>> shared = new LinkedHashMap<>();
    for (CommandSpec command : commands) {
      rows(command)
          .forEach(
              row -> shared.computeIfAbsent(row, unused -> new ArrayList<>()).add(command.name()));
    }
    shared.values().removeIf(names -> names.size() < FEWEST_SHARING);

    StringBuilder text =
        new StringBuilder(
            "\n## Shared options\n\n| Option | Meaning | Commands |\n|---|---|---|\n");
    shared.forEach((row, names) -> text.append("%s %s |\n".formatted(row, Markdown.codes(names))));
    commands.forEach(command -> text.append(section(command, shared.keySet())));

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

  private static Stream<String> rows(CommandSpec command) {
    return Stream.concat(
        command.positionalParameters().stream()
            .map(
                parameter ->
                    row(
                        parameter.paramLabel(),
                        parameter.arity().min() > 0,
                        parameter.description())),
        command.options().stream()
            .filter(option -> !option.usageHelp() && !option.versionHelp())
            .map(
                option ->
                    row(
                        option.longestName()
                            + (option.arity().max() > 0 ? " " + option.paramLabel() : ""),
                        option.required(),
                        option.description())));
  }

  private static String section(CommandSpec command, Set<String> shared) {
    String rows =
        rows(command)
            .filter(row -> !shared.contains(row))
            .map(row -> row + "\n")
            .collect(Collectors.joining());
    return "\n## %s\n\n%s\n\n%s```sh\n%s\n```\n"
        .formatted(
            command.name(),
            Markdown.text(String.join(" ", command.usageMessage().description())),
            rows.isEmpty() ? "" : "| Argument | Meaning |\n|---|---|\n" + rows + "\n",
            String.join("\n", examples(command).toList()));
  }

  private static String row(String argument, boolean required, String[] description) {
    return "| `%s` | %s%s |"
        .formatted(
            argument, Markdown.text(String.join(" ", description)), required ? " Required." : "");
  }

  private static Stream<String> examples(CommandSpec command) {
    return Stream.of(command.usageMessage().footer())
        .filter(line -> line.startsWith("  "))
        .map(String::strip);
  }
}
