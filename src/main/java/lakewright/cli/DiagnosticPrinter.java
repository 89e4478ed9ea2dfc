package lakewright.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import lakewright.diagnostic.Diagnostic;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.naming.FilePaths;
import lakewright.naming.Names;
import lakewright.render.Json;
import lakewright.render.Lines;
import org.jspecify.annotations.Nullable;

/** Prints diagnostics in the format that the command line asks for. */
final class DiagnosticPrinter {
  private static final int LONGEST_SOURCE_LINE = 200;

  enum Format {
    TEXT,
    GITHUB,
    GITLAB,
    JSON
  }

  final Supplier<Format> format;

  DiagnosticPrinter(Command command) {
    this.format =
        command.option(
            "--format",
            "FORMAT",
            Format.class,
            Format.TEXT,
            "How diagnostics go to standard error: text, github (annotations), gitlab (a code quality report) or json. Default: text.");
  }

  /** Takes the text of each spec file by the name that positions give it. */
  void print(Diagnostics problems, Map<String, String> sources, PrintWriter err) {
    switch (format.get()) {
      case TEXT -> printText(problems, sources, err);
      case GITHUB ->
          problems
              .all()
              .forEach(found -> err.println(annotation(found, System.getenv("GITHUB_WORKSPACE"))));
      case GITLAB ->
          err.print(Json.write(problems.all().stream().map(DiagnosticPrinter::violation).toList()));
      case JSON ->
          err.print(
              Json.write(
                  Json.object(
                      "diagnostics",
                      problems.all().stream().map(DiagnosticPrinter::document).toList())));
    }
    err.flush();
  }

  private static void printText(
      Diagnostics problems, Map<String, String> sources, PrintWriter err) {
    Map<String, List<String>> lines = new HashMap<>();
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
    }
    if (problems.hasErrors()) {
      err.println(Lines.count(problems.errors().size(), "error") + ".");
    }
  }

  private static Map<String, Object> document(Diagnostic found) {
    Optional<Position> inFile = Optional.of(found.at()).filter(at -> at.line() > 0);
    return Json.start()
        .with("severity", Names.of(found.severity()))
        .with("code", found.code())
        .with("file", found.at().file())
        .with("line", inFile.map(Position::line))
        .with("column", inFile.map(Position::column))
        .with("message", found.problem())
        .with("remedy", found.remedy())
        .end();
  }

  /** An item of GitLab's code quality report. Its fingerprint outlasts a move to another line. */
  private static Map<String, Object> violation(Diagnostic found) {
    String file = inRepository(found.at().file(), System.getenv("CI_PROJECT_DIR"));
    return Json.start()
        .with("description", Lines.single(found.problem() + ". " + found.remedy()))
        .with("check_name", found.code())
        .with("fingerprint", Names.hash(String.join(" ", file, found.code(), found.problem())))
        .with("severity", found.severity() == Diagnostic.Severity.ERROR ? "blocker" : "minor")
        .with(
            "location",
            Json.object(
                "path", file, "lines", Json.object("begin", Math.max(1, found.at().line()))))
        .end();
  }

  /** A workflow command. The log shows only its message, so that repeats the position. */
  static String annotation(Diagnostic found, @Nullable String workspace) {
    Position at = found.at();
    List<String> properties = new ArrayList<>();
    if (!at.file().contains("://")) {
      properties.add("file=" + property(inRepository(at.file(), workspace)));
    }
    if (at.line() > 0) {
      properties.add("line=" + at.line() + ",col=" + at.column());
    }
    properties.add("title=" + property(found.code()));
    return "::"
        + Names.of(found.severity())
        + " "
        + String.join(",", properties)
        + "::"
        + data(at + ": " + found.problem())
        + "%0A"
        + data(found.remedy());
  }

  /** GitHub and GitLab find a file only by its path from the repository's root. */
  private static String inRepository(String file, @Nullable String workspace) {
    if (workspace == null) {
      return file;
    }
    Path absolute = Path.of(file).toAbsolutePath().normalize();
    return absolute.startsWith(workspace)
        ? FilePaths.shown(Path.of(workspace).relativize(absolute))
        : file;
  }

  private static String data(String text) {
    return Lines.single(text).replace("%", "%25");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
