package lakewright.model;

import java.time.Duration;
import java.util.Optional;

/**
 * Copies rows from one dataset into another with Athena.
 *
 * @param into the name of a lake or Iceberg dataset
 * @param window present when a pipeline may run it, counting back from the scheduled time
 */
public record Backfill(Origin origin, LakeTable from, String into, Optional<Duration> window) {
  public String name() {
    return origin.name();
  }
}
