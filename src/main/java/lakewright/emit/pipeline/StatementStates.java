package lakewright.emit.pipeline;

import static lakewright.emit.pipeline.StateLanguage.assign;
import static lakewright.emit.pipeline.StateLanguage.call;
import static lakewright.emit.pipeline.StateLanguage.catching;
import static lakewright.emit.pipeline.StateLanguage.choice;
import static lakewright.emit.pipeline.StateLanguage.fail;
import static lakewright.emit.pipeline.StateLanguage.jsonata;
import static lakewright.emit.pipeline.StateLanguage.text;
import static lakewright.emit.pipeline.StateLanguage.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.model.Environment;
import lakewright.model.S3Url;
import lakewright.model.Warehouse;
import lakewright.naming.Placeholders;
import lakewright.render.Json;

/**
 * The states that send a statement or a transaction and poll until it ends. Both services accept a
 * statement at once, and report its failure in a reply that is itself a success.
 */
final class StatementStates {
  private static final String WAIT = "Wait";
  private static final String OUTCOME = "How did it end?";
  private static final String TIMED_OUT = "Timed out";
  private static final String CANCELLED = "Why was it cancelled?";
  private static final String LATE = "$millis() > $run.deadline";
  private static final String PLACE =
      "$step.file & ($from = '' ? '' : ' for ' & $from & ' to ' & $to)";

  /** The same while a call is retried, and new for each statement and attempt. */
  private static final String TOKEN =
      jsonata("$hash($states.context.Execution.Id & '/' & $string($sent), 'SHA-256')");

  private static final String READ_ATHENA =
      """
      ($status := $states.result.QueryExecution.Status;
       $left := $match('' & $status.StateChangeReason, /LEFT/, 1).groups[0];
       {'state': $status.State,
        'left': $exists($left) ? $number($left) : -1,
        'error': '' & $status.StateChangeReason,
        'transient': $status.AthenaError.Retryable = true})
      """
          .replace("LEFT", Placeholders.LEFT_PATTERN);

  private static final String READ_REDSHIFT =
      """
      {'state': $states.result.Status,
       'error': '' & $states.result.Error,
       'transient': $contains('' & $states.result.Error, /CONFLICT/)}
      """
          .replace("CONFLICT", Warehouse.CONFLICT_PATTERN);

  private final Environment environment;
  private final S3Url results;
  private final long longestPause;

  StatementStates(Environment environment, S3Url results, long longestPause) {
    this.environment = environment;
    this.results = results;
    this.longestPause = longestPause;
  }

  Map<String, Object> states() {
    Optional<Warehouse> warehouse = environment.warehouse();
    List<Map<String, Object>> routes = new ArrayList<>(List.of(when(LATE, TIMED_OUT)));
    if (warehouse.isPresent()) {
      routes.add(when("$step.send = 'transaction'", "Send a transaction"));
      routes.add(when("$step.send = 'statements'", "Send a statement"));
    }
    Map<String, Object> states = Json.object(JobMachine.SEND, choice(routes, "Send a query"));
    states.putAll(athena());
    warehouse.ifPresent(present -> states.putAll(redshift(present)));
    states.putAll(polling(warehouse.isPresent()));
    return states;
  }

  private Map<String, Object> polling(boolean withRedshift) {
    List<Map<String, Object>> routes = new ArrayList<>();
    if (withRedshift) {
      routes.add(when("$step.send != 'athena' and " + LATE, "Cancel in Redshift"));
      routes.add(when("$step.send != 'athena'", "Ask Redshift"));
    }
    routes.add(when(LATE, "Cancel in Athena"));
    return Json.start()
        .with(
            WAIT,
            Json.start()
                .with("Type", "Wait")
                .with("Seconds", jsonata("$pause"))
                .with("Assign", assign("pause", "$min([$pause * 3, " + longestPause + "])"))
                .with("Next", "Whom to ask?")
                .end())
        .with("Whom to ask?", choice(routes, "Ask Athena"))
        .with(
            OUTCOME,
            choice(
                List.of(
                    when("$reply.state in ['SUCCEEDED', 'FINISHED']", JobMachine.SENT),
                    when("$not($reply.state in ['FAILED', 'CANCELLED', 'ABORTED'])", WAIT),
                    when(
                        "$exists($step.rounds) and $reply.left >= 0 and ($left < 0 or $reply.left < $left)",
                        JobMachine.ROUND),
                    when(
                        "$reply.transient and $not($step.repeatable = false) and $attempt < 3",
                        "Wait to try again")),
                "The statement failed"))
        .with(
            "Wait to try again",
            Json.start()
                .with("Type", "Wait")
                .with("Seconds", 60)
                .with("Assign", assign("attempt", "$attempt + 1"))
                .with("Next", JobMachine.SEND)
                .end())
        .with(
            "The statement failed",
            fail(
                "StatementFailed",
                "$substring(" + PLACE + " & ': ' & $reply.state & ' ' & $reply.error, 0, 8000)"))
        .with(CANCELLED, choice(List.of(when(LATE, TIMED_OUT)), "Its state is unknown"))
        .with(
            "Its state is unknown",
            fail("StateUnknown", PLACE + " & ': AWS did not say how ' & $id & ' went'"))
        .with(TIMED_OUT, fail("TimedOut", PLACE + " & ': the run has reached its timeout'"))
        .end();
  }

  private Map<String, Object> athena() {
    Map<String, Object> query = Json.object("QueryExecutionId", jsonata("$id"));
    return Json.start()
        .with(
            "Send a query",
            send(
                "athena:startQueryExecution",
                Json.start()
                    .with("QueryString", jsonata("$sqls[$nth]"))
                    .with("QueryExecutionContext", jsonata("$step.context"))
                    .with("WorkGroup", environment.athena().workgroup())
                    .with("ResultConfiguration", Json.object("OutputLocation", results.toString()))
                    .with("ClientRequestToken", TOKEN)
                    .end(),
                "QueryExecutionId"))
        .with("Ask Athena", ask("athena:getQueryExecution", query, READ_ATHENA, "Cancel in Athena"))
        .with("Cancel in Athena", cancel("athena:stopQueryExecution", query))
        .end();
  }

  private Map<String, Object> redshift(Warehouse warehouse) {
    Map<String, Object> statement = Json.object("Id", jsonata("$id"));
    return Json.start()
        .with(
            "Send a transaction",
            send("redshiftdata:batchExecuteStatement", request(warehouse, "Sqls", "$sqls"), "Id"))
        .with(
            "Send a statement",
            send("redshiftdata:executeStatement", request(warehouse, "Sql", "$sqls[$nth]"), "Id"))
        .with(
            "Ask Redshift",
            ask("redshiftdata:describeStatement", statement, READ_REDSHIFT, "Cancel in Redshift"))
        .with("Cancel in Redshift", cancel("redshiftdata:cancelStatement", statement))
        .end();
  }

  private static Map<String, Object> request(Warehouse warehouse, String member, String code) {
    return Json.start()
        .with(warehouse.serverless() ? "WorkgroupName" : "ClusterIdentifier", warehouse.name())
        .with("Database", text(warehouse.database()))
        .with(member, jsonata(code))
        .with("StatementName", jsonata("$step.file"))
        .with("ClientToken", TOKEN)
        .end();
  }

  private Map<String, Object> send(String action, Map<String, Object> request, String idMember) {
    return call(
        environment,
        action,
        request,
        assign("id", "$states.result." + idMember, "sent", "$sent + 1", "pause", "1"),
        WAIT);
  }

  /** A statement that nobody follows is cancelled, or it could run beside the next run's. */
  private Map<String, Object> ask(
      String action, Map<String, Object> request, String reading, String cancel) {
    return catching(call(environment, action, request, assign("reply", reading), OUTCOME), cancel);
  }

  private Map<String, Object> cancel(String action, Map<String, Object> request) {
    return catching(call(environment, action, request, Map.of(), CANCELLED), CANCELLED);
  }
}
