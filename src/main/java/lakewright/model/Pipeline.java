package lakewright.model;

import java.time.Duration;
import java.util.List;

/**
 * Jobs that run on a schedule.
 *
 * @param schedule as people read it
 * @param jobs each after those that it follows
 * @param topic the ARN of the SNS topic that hears of failures
 * @param ownsTopic whether we create that topic
 * @param results the folder for its Athena results
 */
public record Pipeline(
    Origin origin,
    String schedule,
    List<Job> jobs,
    Duration timeout,
    String topic,
    boolean ownsTopic,
    S3Url results,
    Service service) {
  /** The services that can run a pipeline. */
  public enum Engine {
    STEP_FUNCTIONS,
    DATA_PIPELINE
  }

  /** What one engine needs to know. */
  public sealed interface Service permits StepFunctions, DataPipeline {}

  /**
   * A dataset, backfill or view that a pipeline runs.
   *
   * @param stage counts from 1; a job follows only jobs of earlier stages
   * @param after the jobs that must have succeeded
   * @param lookBack how far back to register partitions when the spec gives no first day
   */
  public record Job(String name, int stage, List<String> after, Worker worker, Duration lookBack) {}

  /**
   * An identity that runs jobs.
   *
   * @param name that of its state machine or instance profile
   * @param home its folder in the pipelines' bucket
   */
  public record Worker(String name, Role role, S3Url home) {
    /** Holds copies of generated files. Only apply.sh writes here. */
    public static final String SCRIPTS = "scripts/";

    /** Holds what runs write. */
    public static final String STATE = "state/";

    public S3Url scripts() {
      return home.below(SCRIPTS);
    }

    public S3Url state() {
      return home.below(STATE);
    }
  }

  public String name() {
    return origin.name();
  }

  /** The datasets, backfills and views that it runs, in order. */
  public List<String> entries() {
    return jobs.stream().map(Job::name).toList();
  }

  public String bucket() {
    return jobs.get(0).worker().home().bucket();
  }
}
