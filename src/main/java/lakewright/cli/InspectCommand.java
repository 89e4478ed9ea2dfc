package lakewright.cli;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.inspect.Inspection;
import lakewright.inspect.InspectionJson;
import lakewright.inspect.InspectionTable;
import lakewright.sample.Sample;
import lakewright.sample.SampleReader;

/** Shows what each engine makes of a Parquet file or folder. */
final class InspectCommand extends Command {

  private final Supplier<Path> path =
      parameter("PATH", Path.class, "A Parquet file, or a folder of them.");

  private final Supplier<Boolean> json = flag("--json", "Print JSON instead of a table.");

  private final DiagnosticPrinter printer = new DiagnosticPrinter(this);

  InspectCommand() {
    super(
        "Show a Parquet file or folder: each column, its type in each engine, and what to watch for.",
        "lakewright inspect specs/samples/orders",
        "lakewright inspect orders.parquet --json");
  }

  @Override
  public Integer call() {

    Diagnostics problems = new Diagnostics();
    String shownAs = path.get().toString();
    Optional<Sample> sample =
        new SampleReader(TerminalProgress.create())
            .read(path.get(), shownAs, column -> true, Position.of(shownAs), problems);
    printer.print(problems, Map.of(), err());
    if (sample.isEmpty()) {
      return 1;
    }
    Inspection inspection = Inspection.of(sample.get());
    out().print(json.get() ? InspectionJson.write(inspection) : InspectionTable.write(inspection));
    out().flush();
    return 0;
  }
}
