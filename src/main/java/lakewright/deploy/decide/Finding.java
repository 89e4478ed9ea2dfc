package lakewright.deploy.decide;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Something in the account that is not as the output says.
 *
 * @param summary a sentence, without a full stop
 * @param remedy lines that say what to do
 */
public record Finding(
    Severity severity,
    Kind kind,
    String subject,
    String summary,
    List<String> details,
    List<String> remedy) {
  /** The gravest first. */
  public enum Severity {
    /** Going on could lose or expose data, so an apply changes nothing. */
    STOP,
    /** An apply goes on, and the check of a plan fails. */
    DRIFT,
    /** Worth knowing, and no fault. */
    NOTE
  }

  /** What it is about. */
  public enum Kind {
    LEDGER,
    PREREQUISITE,
    UNKNOWN_OBJECT,
    MISSING_OBJECT,
    DEFINITION,
    FOREIGN_TABLE,
    POLICY,
    GRANT
  }

  static Finding of(
      Severity severity, Kind kind, Object subject, String summary, String... remedy) {
    return new Finding(severity, kind, subject.toString(), summary, List.of(), List.of(remedy));
  }

  /** The lines of those that stop a run. */
  public static List<String> stops(List<Finding> findings) {
    return findings.stream()
        .filter(finding -> finding.severity == Severity.STOP)
        .flatMap(finding -> finding.lines().stream())
        .toList();
  }

  Finding detailed(List<String> lines) {
    return new Finding(severity, kind, subject, summary, lines, remedy);
  }

  /** Names in the account are anyone's text, so each line is made safe for a terminal. */
  public List<String> lines() {
    return Stream.of(
            Stream.of(summary + "."),
            details.stream().map(line -> "    " + line),
            remedy.stream().map(line -> "  " + line))
        .flatMap(Function.identity())
        .map(line -> line.replaceAll("\\p{Cntrl}", " "))
        .toList();
  }
}
