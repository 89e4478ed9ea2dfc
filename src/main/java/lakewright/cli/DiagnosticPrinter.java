package lakewright.cli;

import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lakewright.diagnostic.Diagnostic;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.render.Lines;

/** Prints diagnostics for people: the position, the source line and the remedy. */
final class DiagnosticPrinter {
  private static final int LONGEST_SOURCE_LINE = 200;

  private DiagnosticPrinter() {}

  static void print(Diagnostics problems, PrintWriter err) {
    print(problems, Map.of(), err);
  }

  /** Takes the text of each spec file by the name that positions give it. */
  static void print(Diagnostics problems, Map<String, String> sources, PrintWriter err) {
    Map<String, List<String>> lines = new HashMap<>();
    int errors = 0;
    for (Diagnostic diagnostic : problems.all()) {
      Position at = diagnostic.at();
      err.println(Lines.single(diagnostic.headline()));
      List<String> source =
          lines.computeIfAbsent(at.file(), file -> sources.getOrDefault(file, "").lines().toList());
      if (at.line() > 0
          && at.line() <= source.size()
          && source.get(at.line() - 1).length() <= LONGEST_SOURCE_LINE) {
        String number = Integer.toString(at.line());
        err.println(
            "  " + number + " | " + Lines.single(source.get(at.line() - 1)).stripTrailing());
        err.println("  " + " ".repeat(number.length()) + " | " + " ".repeat(at.column() - 1) + "^");
      }
      err.println("  " + Lines.single(diagnostic.remedy()));
      err.println();
      errors += diagnostic.severity() == Diagnostic.Severity.ERROR ? 1 : 0;
    }
    if (errors > 0) {
      err.println(Lines.count(errors, "error") + ".");
    }
    err.flush();
  }
}
