package lakewright.plan.lake;

import static lakewright.render.Dialect.ATHENA_DDL;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import lakewright.model.Deployment;
import lakewright.model.LakeTable;
import lakewright.model.PartitionKey;
import lakewright.model.Registration;
import lakewright.plan.Action;
import lakewright.plan.DayRange;
import lakewright.plan.Step;
import lakewright.render.Json;
import lakewright.render.Lines;
import lakewright.render.Template;
import lakewright.types.DataType;

/** Registers partitions, which Redshift needs even where Athena projects them. */
public final class PartitionSteps {
  private static final int MOST_IN_A_STATEMENT = 100;

  private PartitionSteps() {}

  public static List<Step> steps(Deployment deployment) {
    Map<String, Duration> windows = new HashMap<>();
    deployment
        .loads()
        .forEach(load -> load.window().ifPresent(window -> windows.put(load.name(), window)));
    List<Step> steps = new ArrayList<>();
    for (Registration registration : deployment.registrations()) {
      List<String> ids = ids(registration);
      for (int part = 0; part < ids.size(); part++) {
        steps.add(
            step(
                registration,
                ids.get(part),
                part,
                Optional.ofNullable(windows.get(registration.table().name()))));
      }
    }
    return steps;
  }

  /** The ids of a registration's steps, for jobs that need them. */
  public static List<String> ids(Registration registration) {
    int parts =
        Math.max(
            1, (registration.partitions().size() + MOST_IN_A_STATEMENT - 1) / MOST_IN_A_STATEMENT);
    return IntStream.range(0, parts)
        .mapToObj(
            part ->
                "partitions:" + registration.table().name() + (part == 0 ? "" : ":" + (part + 1)))
        .toList();
  }

  private static Step step(
      Registration registration, String id, int part, Optional<Duration> window) {
    LakeTable table = registration.table();
    List<List<String>> all = registration.partitions();
    List<List<String>> partitions =
        all.subList(
            part * MOST_IN_A_STATEMENT, Math.min(all.size(), (part + 1) * MOST_IN_A_STATEMENT));
    String text =
        Template.named("athena/partitions.sql")
            .with("origin", Lines.origin(table.origin().file()))
            .with("table", ATHENA_DDL.name(table.database(), table.table()))
            .with("daily", registration.daily())
            .with(
                "partitions", partitions.stream().map(values -> partition(table, values)).toList())
            .render();
    String file =
        "athena/partitions/" + table.name() + (part == 0 ? "" : "." + (part + 1)) + ".sql";
    Optional<DayRange> range =
        registration.daily()
            ? Optional.of(
                new DayRange(
                    window,
                    registration.since(),
                    Optional.empty(),
                    Optional.of(new DayRange.Batch(1, DayRange.Unit.DAY))))
            : Optional.empty();
    return Step.job(
        id,
        "Register the partitions of " + table.database() + "." + table.table(),
        table.origin(),
        Action.Sql.athena(file, text, "", table.database()),
        List.of(),
        range);
  }

  private static Map<String, Object> partition(LakeTable table, List<String> values) {
    List<PartitionKey> keys = table.partitioning().keys();
    List<String> pairs = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      DataType type = keys.get(i).column().type();
      boolean number = !type.isText() && type != DataType.Primitive.DATE;
      pairs.add(
          ATHENA_DDL.name(keys.get(i).name())
              + " = "
              + (number ? values.get(i) : ATHENA_DDL.text(values.get(i))));
    }
    String folder = table.partitioning().folder(key -> values.get(keys.indexOf(key)));
    return Json.object(
        "values", String.join(", ", pairs), "location", ATHENA_DDL.text(table.location() + folder));
  }
}
