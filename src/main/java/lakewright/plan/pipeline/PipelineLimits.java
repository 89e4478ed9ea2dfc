package lakewright.plan.pipeline;

import java.util.List;
import lakewright.diagnostic.Diagnostics;
import lakewright.model.DataPipeline;
import lakewright.model.Deployment;
import lakewright.model.Pipeline;
import lakewright.naming.Names;
import lakewright.plan.Plan;
import lakewright.render.Json;

/** Checks the limits of each engine that depend on the plan. */
public final class PipelineLimits {
  /** A state's 262,144 bytes, less room for the rest of S3's reply. */
  private static final int LONGEST_SCRIPT = 250_000;

  /**
   * A job takes under 20 of a run's 25,000 events, and a task under 600 of its definition's 1 MB.
   */
  private static final int MOST_JOBS = 1000;

  private static final int MOST_TASKS = 1500;

  /** Of 100 objects, five are not activities; of an object's 50 fields, under ten are not links. */
  private static final int MOST_ACTIVITIES = 95;

  private static final int MOST_DEPENDENCIES = 40;

  private PipelineLimits() {}

  public static void check(Deployment deployment, Plan plan, Diagnostics problems) {
    for (Pipeline pipeline : deployment.pipelines()) {
      if (pipeline.service() instanceof DataPipeline) {
        checkActivities(pipeline, Activity.of(pipeline, plan), problems);
      } else {
        checkTasks(
            pipeline,
            pipeline.jobs().stream().flatMap(job -> Task.of(job, plan).stream()).toList(),
            problems);
      }
    }
  }

  private static void checkActivities(
      Pipeline pipeline, List<Activity> activities, Diagnostics problems) {
    int dependencies =
        activities.stream().mapToInt(activity -> activity.after().size()).max().orElse(0);
    if (activities.size() > MOST_ACTIVITIES || dependencies > MOST_DEPENDENCIES) {
      problems.error(
          "pipeline-too-large",
          pipeline.origin().at(),
          activities.size() > MOST_ACTIVITIES
              ? "it needs "
                  + activities.size()
                  + " activities, and Data Pipeline's 100 objects leave room for "
                  + MOST_ACTIVITIES
              : "an entry follows "
                  + dependencies
                  + " others, and Data Pipeline leaves room for "
                  + MOST_DEPENDENCIES,
          "Split the pipeline, or remove engine to use Step Functions.");
    }
  }

  private static void checkTasks(Pipeline pipeline, List<Task> tasks, Diagnostics problems) {
    if (pipeline.jobs().size() > MOST_JOBS || tasks.size() > MOST_TASKS) {
      problems.error(
          "pipeline-too-large",
          pipeline.origin().at(),
          "it has "
              + pipeline.jobs().size()
              + " entries with "
              + tasks.size()
              + " scripts, and a state machine holds "
              + MOST_JOBS
              + " with "
              + MOST_TASKS,
          "Split the pipeline.");
    }
    for (Task task : tasks) {
      if (Names.bytes(Json.minified(task.sql().text())) > LONGEST_SCRIPT) {
        problems.error(
            "script-too-long",
            task.step().origin().at(),
            task.sql().file()
                + " is longer than the "
                + LONGEST_SCRIPT
                + " bytes that a state machine can pass on",
            "Skip some columns, or take it out of the pipeline and run it with apply.sh.");
      }
    }
  }
}
