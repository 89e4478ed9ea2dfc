package lakewright.spec;

import java.time.Duration;
import java.util.List;
import lakewright.model.Pipeline;

/** The keys of a pipeline. */
public final class PipelineSpec {
  static final Shape SHAPE = new Shape("a pipeline");

  public static final Key<Interpolated> SCHEDULE =
      SHAPE.optional(
          "schedule",
          Kinds.INTERPOLATED,
          "When it runs: Unix cron such as \"0 3 * * *\", cron(...) or rate(...). Needed unless the engine is external.");
  public static final Key<Interpolated> TIME_ZONE =
      SHAPE.optional(
          "timezone",
          Kinds.INTERPOLATED,
          "The zone of a cron schedule, such as Europe/Berlin. Default: UTC.");
  public static final Key<List<Interpolated>> RUN =
      SHAPE.required(
          "run",
          Kinds.listOf(Kinds.INTERPOLATED),
          "The datasets, backfills and views that it runs. NAME.* names the datasets of a database that have something to run. Lakewright works out their order.");
  public static final Key<Pipeline.Engine> ENGINE =
      SHAPE.withDefault(
          "engine",
          Kinds.choice(Pipeline.Engine.values()),
          Pipeline.Engine.STEP_FUNCTIONS,
          "The service that runs it. With external, your own scheduler calls lakewright run.");
  public static final Key<Interpolated> ROLE =
      SHAPE.optional(
          "role",
          Kinds.INTERPOLATED,
          "With engine: external, the ARN of the existing IAM role that calls lakewright run.");
  public static final Key<Boolean> ATTACH =
      SHAPE.withDefault(
          "attach",
          Kinds.BOOLEAN,
          true,
          "Whether Terraform attaches the policies to that role. If false, they are only written to iam/.");
  public static final Key<Integer> CONCURRENCY =
      SHAPE.withDefault(
          "concurrency",
          Kinds.integer(1, 40),
          4,
          "How many entries run at once. Step Functions only.");
  public static final Key<Duration> TIMEOUT =
      SHAPE.withDefault(
          "timeout",
          Kinds.DURATION,
          Duration.ofHours(6),
          "How long a run may take before it counts as failed, from 15m to 7d.");
  public static final Key<Interpolated> NOTIFY =
      SHAPE.optional(
          "notify",
          Kinds.INTERPOLATED,
          "The ARN of your own SNS topic for failures, in the same account and region. Default: a new topic.");

  static {
    SHAPE.declare(EntrySpec.ENVIRONMENTS);
  }

  static {
    SHAPE.bearOn(Bearing.RESOURCES, SCHEDULE, TIME_ZONE, RUN, ENGINE, CONCURRENCY, TIMEOUT, NOTIFY);
    SHAPE.bearOn(Bearing.PII, ROLE);
    SHAPE.bearOn(Bearing.ACCESS, ATTACH);
  }

  private PipelineSpec() {}
}
