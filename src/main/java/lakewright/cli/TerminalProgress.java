package lakewright.cli;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import lakewright.render.Lines;
import lakewright.sample.Progress;

/** Shows on one line how far the reading of samples is, once it has lasted half a second. */
public final class TerminalProgress implements Progress {
  private static final long QUIET_NANOS = 500_000_000;
  private static final long REDRAW_NANOS = 100_000_000;
  private static final int WIDTH = 78;

  private final PrintStream out;
  private final BooleanSupplier isTerminal;
  private final LongSupplier clock;
  private long nextDraw;
  private long expected;
  private long done;
  private int drawnWidth;

  TerminalProgress(PrintStream out, BooleanSupplier isTerminal, LongSupplier clock) {
    this.out = out;
    this.isTerminal = isTerminal;
    this.clock = clock;
    this.nextDraw = clock.getAsLong() + QUIET_NANOS;
  }

  /** Writes to standard error, and only when that is a terminal. */
  public static Progress create() {
    return new TerminalProgress(System.err, TerminalProgress::errorIsTerminal, System::nanoTime);
  }

  @Override
  public synchronized void expect(long bytes) {
    expected += bytes;
  }

  @Override
  public synchronized void advance(long bytes) {
    done += bytes;
    if (done >= expected) {
      erase();
    } else if (isDue()) {
      draw("Reading samples: " + (done >> 20) + " of " + (expected >> 20) + " MB");
    }
  }

  @Override
  public synchronized void status(String text) {
    if (text.isEmpty()) {
      erase();
    } else if (isDue()) {
      // A line that wraps cannot be drawn over.
      draw(
          Lines.single(
              text.length() <= WIDTH
                  ? text
                  : text.substring(0, WIDTH / 2 - 3)
                      + "..."
                      + text.substring(text.length() - WIDTH / 2)));
    }
  }

  private boolean isDue() {
    if (clock.getAsLong() - nextDraw < 0) {
      return false;
    }
    nextDraw = clock.getAsLong() + REDRAW_NANOS;
    return isTerminal.getAsBoolean();
  }

  private void draw(String line) {
    out.print("\r" + line + " ".repeat(Math.max(0, drawnWidth - line.length())));
    out.flush();
    drawnWidth = line.length();
  }

  private void erase() {
    if (drawnWidth > 0) {
      out.print("\r" + " ".repeat(drawnWidth) + "\r");
      out.flush();
      drawnWidth = 0;
    }
  }

  /** The JDK's console speaks only for standard input and output, so Linux is asked first. */
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal is newer than Java 17
  private static boolean errorIsTerminal() {
    try {
      String device = Path.of("/proc/self/fd/2").toRealPath().toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException pipeOrNotLinux) {
      return System.console() != null && !Path.of("/proc/self").toFile().exists();
    }
  }
}
