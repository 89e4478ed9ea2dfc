package lakewright.diagnostic;

import java.util.Locale;

/** One problem: where it is, what is wrong and what to do about it. */
public record Diagnostic(
    Severity severity, String code, Position at, String problem, String remedy) {

  /** An error stops the run; a warning does not. */
  public enum Severity {
    ERROR,
    WARNING
  }

  public String headline() {
    return at + ": " + severity.name().toLowerCase(Locale.ROOT) + "[" + code + "]: " + problem;
  }
}
