package lakewright.model;

import java.util.List;

/**
 * A pipeline as state machines that EventBridge Scheduler starts.
 *
 * @param name that of the main state machine, the schedule, its group and the alarm
 * @param workers those made for this pipeline; the main state machine has the first one's role
 */
public record StepFunctions(
    String name,
    String expression,
    String timeZone,
    int concurrency,
    Role scheduler,
    List<Pipeline.Worker> workers)
    implements Pipeline.Service {
  public static String machineArn(Environment environment, String name) {
    return environment.arn("states", "stateMachine:" + name);
  }
}
