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
  void quickWorkAndLogsStaySilent() {
    assertThat(shown(true, 1_000_000)).isEmpty();
    assertThat(shown(false, 1_000_000_000)).isEmpty();
  }
}
