package lakewright.survey;

import java.util.concurrent.atomic.AtomicInteger;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;

/** Says what was passed over, and why. Safe to share across threads. */
public final class Skips {
  private final Diagnostics problems;
  private final AtomicInteger count = new AtomicInteger();

  public Skips(Diagnostics problems) {
    this.problems = problems;
  }

  public void add(String path, String because, String remedy) {
    count.incrementAndGet();
    problems.warning("table-skipped", Position.of(path), "skipped, because " + because, remedy);
  }

  public int count() {
    return count.get();
  }
}
