package lakewright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicLong;
import lakewright.sample.Progress;
import org.junit.jupiter.api.Test;

class TerminalProgressTest {
  private static String shown(boolean terminal, long nanosPerStep) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    AtomicLong clock = new AtomicLong();
    Progress progress = new TerminalProgress(new PrintStream(out), () -> terminal, clock::get);
    progress.expect(2 << 20);
    for (int step = 0; step < 2; step++) {
      clock.addAndGet(nanosPerStep);
      progress.advance(1 << 20);
    }
    return out.toString(StandardCharsets.UTF_8);
  }

  @Test
  void slowWorkIsShownAndThenErased() {
    assertThat(shown(true, 1_000_000_000))
        .isEqualTo("\rReading samples: 1 of 2 MB\r" + " ".repeat(26) + "\r");
  }

  @Test
  void aStatusFitsOneLineAndCoversTheLast() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    AtomicLong clock = new AtomicLong();
    Progress progress =
        new TerminalProgress(
            new PrintStream(out), () -> true, () -> clock.addAndGet(1_000_000_000));

    progress.status("Listing " + "x".repeat(200));
    progress.status("Reading");
    progress.status("");

    assertThat(out.toString(StandardCharsets.UTF_8))
        .matches("\rListing x{28}\\.{3}x{39}\rReading {71}\r {7}\r");
  }

  @Test
  void quickWorkAndLogsStaySilent() {
    assertThat(shown(true, 1_000_000)).isEmpty();
    assertThat(shown(false, 1_000_000_000)).isEmpty();
  }
}
