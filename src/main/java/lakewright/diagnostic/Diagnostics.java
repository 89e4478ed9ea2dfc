package lakewright.diagnostic;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Gathers the problems of a run, so that one run reports them all. Safe to share across threads.
 */
public final class Diagnostics {
  private static final Comparator<Diagnostic> READING_ORDER =
      Comparator.<Diagnostic, String>comparing(found -> found.at().file())
          .thenComparingInt(found -> found.at().line())
          .thenComparingInt(found -> found.at().column())
          .thenComparing(Diagnostic::headline);

  // A set, because every environment meets the same mistake again.
  private final Set<Diagnostic> found = new TreeSet<>(READING_ORDER);
  private int errorsReported;

  public synchronized void error(String code, Position at, String problem, String remedy) {
    errorsReported++;
    found.add(new Diagnostic(Diagnostic.Severity.ERROR, code, at, problem, remedy));
  }

  public synchronized void warning(String code, Position at, String problem, String remedy) {
    found.add(new Diagnostic(Diagnostic.Severity.WARNING, code, at, problem, remedy));
  }

  public synchronized boolean hasErrors() {
    return errorsReported > 0;
  }

  /** Counts repeats too, so comparing two readings tells whether the work between them failed. */
  public synchronized int errorsReported() {
    return errorsReported;
  }

  public synchronized List<Diagnostic> all() {
    return List.copyOf(found);
  }
}
