package lakewright.plan.iceberg;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import lakewright.model.Deployment;
import lakewright.model.IcebergTable;
import lakewright.model.NativeTable;
import lakewright.model.NativeTable.Holds;
import lakewright.plan.Step;

/** Creates each Iceberg table and sets its maintenance. */
public final class IcebergSteps {
  private IcebergSteps() {}

  public static List<Step> steps(Deployment deployment) {
    List<Step> steps = new ArrayList<>();
    deployment
        .catalog()
        .icebergTables()
        .forEach(table -> add(table.name(), table, deployment, steps));
    deployment
        .jobs()
        .deletedKeys()
        .forEach(
            table -> add(NativeTable.id(table.name(), Holds.DELETED), table, deployment, steps));
    return steps;
  }

  /** Of the step that creates a table. */
  public static String id(String name) {
    return "iceberg:" + name;
  }

  private static void add(
      String name, IcebergTable table, Deployment deployment, List<Step> steps) {
    IcebergHome home = IcebergHome.of(deployment.environment(), table.namespace());
    String folder = home.folder() + name + "/";
    IcebergHome.Call create = home.create(table);
    steps.add(
        Step.of(
                id(name),
                "Create the Iceberg table " + table.shown(),
                table.origin(),
                Step.Phase.TABLE,
                create.in(folder + "table.json"))
            .tolerating(create.tolerated()));
    new TreeMap<>(home.maintenance(table, deployment.access()))
        .forEach(
            (job, call) ->
                steps.add(
                    Step.of(
                            job + ":" + name,
                            "Configure the " + job.replace('-', ' ') + " of " + table.shown(),
                            table.origin(),
                            home.maintenancePhase(),
                            call.in(folder + job + ".json"))
                        .tolerating(call.tolerated())));
  }
}
