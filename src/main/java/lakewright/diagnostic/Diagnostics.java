package lakewright.diagnostic;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private final Map<Thread, Integer> errorsReported = new HashMap<>();

  public synchronized void error(String code, Position at, String problem, String remedy) {
    errorsReported.merge(Thread.currentThread(), 1, Integer::sum);
    found.add(new Diagnostic(Diagnostic.Severity.ERROR, code, at, problem, remedy));
  }

  public synchronized void warning(String code, Position at, String problem, String remedy) {
    found.add(new Diagnostic(Diagnostic.Severity.WARNING, code, at, problem, remedy));
  }

  public synchronized boolean hasErrors() {
    return !errorsReported.isEmpty();
  }

  /** By this thread and with repeats, so two readings tell whether the work between them failed. */
  public synchronized int errorsReported() {
    return errorsReported.getOrDefault(Thread.currentThread(), 0);
  }

  public synchronized List<Diagnostic> all() {
    return List.copyOf(found);
  }

  public synchronized List<Diagnostic> errors() {
    return found.stream().filter(each -> each.severity() == Diagnostic.Severity.ERROR).toList();
  }
}
