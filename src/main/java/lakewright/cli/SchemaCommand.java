package lakewright.cli;

import lakewright.reference.JsonSchema;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints the JSON Schema of spec files. */
@Command(
    name = "schema",
    description = "Print the JSON Schema of spec files, which gives editors completion and help.",
    footerHeading = "%nExamples:%n",
    footer = "  lakewright schema > specs/lakewright.schema.json")
@SuppressWarnings("NullAway.Init") // picocli fills the field
final class SchemaCommand implements Runnable {
  @Spec CommandSpec command;

  @Override
  public void run() {
    command.commandLine().getOut().print(JsonSchema.text());
  }
}
