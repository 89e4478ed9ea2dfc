package lakewright.emit.steps;

import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.emit.Artifact;
import lakewright.model.Deployment;
import lakewright.model.Environment;
import lakewright.model.S3Url;
import lakewright.naming.Names;
import lakewright.plan.Action;
import lakewright.plan.DayRange;
import lakewright.plan.Plan;
import lakewright.plan.Step;
import lakewright.plan.Tracking;
import lakewright.render.Json;

/** Writes steps.json and the files that it names. */
public final class StepsEmitter {
  private static final int FORMAT_VERSION = 1;

  private StepsEmitter() {}

  public static List<Artifact> emit(Deployment deployment, Plan plan) {
    List<Artifact> files = new ArrayList<>();
    for (Step step : plan.steps()) {
      if (step.action() instanceof Action.Sql sql) {
        files.add(new Artifact(sql.file(), sql.text()));
      } else if (step.action() instanceof Action.Api api) {
        files.add(Artifact.json(api.file(), api.input()));
      }
    }
    Environment environment = deployment.environment();
    files.add(
        Artifact.json(
            "steps.json",
            Json.object(
                "version",
                FORMAT_VERSION,
                "environment",
                environment.name(),
                "prefix",
                environment.prefix(),
                "account",
                environment.account(),
                "region",
                environment.region(),
                "redshift",
                environment
                    .warehouse()
                    .map(
                        warehouse ->
                            Json.object(
                                warehouse.serverless() ? "workgroup" : "cluster",
                                warehouse.name(),
                                "database",
                                warehouse.database())),
                "athena",
                Json.object(
                    "workgroup",
                    environment.athena().workgroup(),
                    "results",
                    environment.athena().results().map(S3Url::toString)),
                "steps",
                plan.steps().stream().map(StepsEmitter::step).toList())));
    return files;
  }

  private static Map<String, Object> step(Step step) {
    String run =
        step.phase() == Step.Phase.JOB
            ? "on-request"
            : step.tracking().isPresent() ? "by-ledger" : "always";
    Map<String, Object> entry =
        Json.object(
            "id",
            step.id(),
            "title",
            step.title(),
            "run",
            run,
            "job",
            Json.unlessEmpty(step.job()));
    entry.putAll(action(step.action()));
    entry.putAll(
        Json.object(
            "needs",
            Json.unlessEmpty(step.needs()),
            "range",
            step.range().map(StepsEmitter::range),
            "tolerate",
            Json.unlessEmpty(step.tolerated()),
            "otherwise",
            Json.unlessEmpty(step.otherwise()),
            "ledger",
            step.tracking().map(StepsEmitter::ledger)));
    return entry;
  }

  private static Map<String, Object> action(Action action) {
    if (action instanceof Action.Sql sql) {
      Map<String, Object> context =
          Json.object(
              "catalog",
              Json.unlessEmpty(sql.catalog()),
              "database",
              Json.unlessEmpty(sql.database()));
      return Json.object(
          "engine",
          Names.of(sql.engine()),
          "file",
          sql.file(),
          "transaction",
          Names.of(sql.transaction()),
          "context",
          Json.unlessEmpty(context));
    }
    if (action instanceof Action.Api api) {
      return Json.object(
          "engine",
          "aws",
          "command",
          api.command(),
          "file",
          api.file(),
          "expect",
          Json.unlessEmpty(api.expression()));
    }
    if (action instanceof Action.Upload upload) {
      return Json.object("engine", "upload", "file", upload.file(), "url", upload.url());
    }
    Action.SyncPartitions sync = (Action.SyncPartitions) action;
    Optional<Map<String, Object>> moved =
        Json.unlessEmpty(sync.formerLocation())
            .map(former -> Json.object("from", former, "to", sync.location()));
    return Json.object(
        "engine", "partitions", "database", sync.database(), "table", sync.table(), "moved", moved);
  }

  private static Map<String, Object> range(DayRange range) {
    return Json.object(
        "window_seconds",
        range.window().map(Duration::toSeconds),
        "from",
        range.first().map(LocalDate::toString),
        "to",
        range.last().map(LocalDate::toString),
        "batch",
        range
            .batch()
            .map(batch -> Json.object("size", batch.size(), "unit", Names.of(batch.unit()))));
  }

  private static Map<String, Object> ledger(Tracking tracking) {
    if (tracking instanceof Tracking.Creates creates) {
      return Json.object(
          "object",
          creates.object(),
          "creates",
          creates.hashes(),
          "rebuilt",
          creates.rebuilt() ? true : Optional.empty());
    }
    Tracking.Migrates migrates = (Tracking.Migrates) tracking;
    return Json.object(
        "object",
        migrates.object(),
        "change",
        migrates.number(),
        "hash",
        migrates.hash(),
        "part",
        migrates.part(),
        "parts",
        migrates.parts());
  }
}
