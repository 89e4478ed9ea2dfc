package lakewright.model;

import java.util.List;

/**
 * Jobs that run on a schedule.
 *
 * @param entries the datasets, backfills and views that it runs, in order
 */
public record Pipeline(Origin origin, String schedule, List<String> entries) {
  /** The services that can run a pipeline. */
  public enum Engine {
    STEP_FUNCTIONS,
    DATA_PIPELINE
  }

  public String name() {
    return origin.name();
  }
}
