package lakewright.cli;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.inspect.Inspection;
import lakewright.inspect.InspectionJson;
import lakewright.inspect.InspectionTable;
import lakewright.sample.Sample;
import lakewright.sample.SampleReader;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Shows what each engine makes of a Parquet file or folder. */
@Command(
    name = "inspect",
    description =
        "Show a Parquet file or folder: each column, its type in each engine, and what to watch for.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  lakewright inspect specs/samples/orders",
      "  lakewright inspect orders.parquet --json"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class InspectCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "PATH", description = "A Parquet file, or a folder of them.")
  private Path path;

  @Option(names = "--json", description = "Print JSON instead of a table.")
  private boolean json;

  @Mixin DiagnosticPrinter printer = new DiagnosticPrinter();

  @Override
  public Integer call() {
    CommandLine console = spec.commandLine();
    Diagnostics problems = new Diagnostics();
    String shownAs = path.toString();
    Optional<Sample> sample =
        new SampleReader(TerminalProgress.create())
            .read(path, shownAs, column -> true, Position.of(shownAs), problems);
    printer.print(problems, Map.of(), console.getErr());
    if (sample.isEmpty()) {
      return 1;
    }
    Inspection inspection = Inspection.of(sample.get());
    console
        .getOut()
        .print(json ? InspectionJson.write(inspection) : InspectionTable.write(inspection));
    console.getOut().flush();
    return 0;
  }
}
