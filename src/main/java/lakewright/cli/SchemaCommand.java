package lakewright.cli;

import lakewright.reference.JsonSchema;

/** Prints the JSON Schema of spec files. */
final class SchemaCommand extends Command {

  SchemaCommand() {
    super(
        "Print the JSON Schema of spec files, which gives editors completion and help.",
        "lakewright schema > specs/lakewright.schema.json");
  }

  @Override
  public Integer call() {
    out().print(JsonSchema.text());
    return 0;
  }
}
