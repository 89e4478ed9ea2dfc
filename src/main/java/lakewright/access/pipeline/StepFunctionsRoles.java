package lakewright.access.pipeline;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lakewright.access.iam.Entitlements;
import lakewright.access.iam.Rights;
import lakewright.access.iam.RoleBuilder;
import lakewright.access.iam.Trust;
import lakewright.environment.NameClaims;
import lakewright.environment.Scope;
import lakewright.model.Catalog;
import lakewright.model.Environment;
import lakewright.model.Grantee;
import lakewright.model.Jobs;
import lakewright.model.PhysicalName;
import lakewright.model.Pipeline;
import lakewright.model.PipelineRoles;
import lakewright.model.PipelineRoles.Worker;
import lakewright.model.Policy.Condition;
import lakewright.model.PolicyPacker;
import lakewright.model.Role;
import lakewright.model.StepFunctions;
import lakewright.naming.Names;

/** Shares each pipeline's jobs among workers, and gives those and the schedule their roles. */
final class StepFunctionsRoles {
  /** Leaves a policy for the rights that are not about data. */
  private static final int POLICIES_FOR_DATA = PolicyPacker.POLICIES_OF_A_ROLE - 1;

  /** Step Functions' guide asks for all of these, on every resource. */
  private static final List<String> TO_DELIVER_LOGS =
      List.of(
          "logs:CreateLogDelivery",
          "logs:CreateLogStream",
          "logs:DeleteLogDelivery",
          "logs:DescribeLogGroups",
          "logs:DescribeResourcePolicies",
          "logs:GetLogDelivery",
          "logs:ListLogDeliveries",
          "logs:PutLogEvents",
          "logs:PutResourcePolicy",
          "logs:UpdateLogDelivery");

  private final Scope scope;
  private final Catalog catalog;
  private final Jobs jobs;
  private final NameClaims names;
  private final Map<Grantee, List<String>> entriesByUser = new LinkedHashMap<>();
  private final Environment environment;

  /** A view has one owner, so every pipeline has the same worker refresh it. */
  private final Map<String, Worker> viewOwners = new HashMap<>();

  StepFunctionsRoles(Scope scope, Catalog catalog, Jobs jobs, NameClaims names) {
    this.catalog = catalog;
    this.jobs = jobs;
    this.names = names;
    this.scope = scope;
    this.environment = scope.environment();
  }

  /** What the database user of each worker so far runs. */
  Map<Grantee, List<String>> entriesByUser() {
    return Collections.unmodifiableMap(entriesByUser);
  }

  PipelineRoles resolve(Pipeline pipeline) {
    String name = qualified(pipeline, "");
    names.claim(PhysicalName.Kind.STATE_MACHINE, name, pipeline.origin().at());
    Map<String, Worker> byEntry = new HashMap<>(viewOwners);
    byEntry.keySet().retainAll(new HashSet<>(pipeline.entries()));
    List<List<String>> shares =
        share(
            pipeline,
            pipeline.entries().stream().filter(entry -> !byEntry.containsKey(entry)).toList(),
            0);
    Set<String> called = new TreeSet<>();
    byEntry.values().forEach(worker -> called.add(worker.name()));
    IntStream.range(0, shares.size()).forEach(number -> called.add(machine(pipeline, number)));
    List<Worker> workers = new ArrayList<>();
    for (List<String> share : shares) {
      Worker worker = worker(pipeline, workers.size(), share, called);
      workers.add(worker);
      share.forEach(entry -> byEntry.put(entry, worker));
      share.stream().filter(jobs.views()::has).forEach(view -> viewOwners.put(view, worker));
    }
    return new PipelineRoles(scheduler(pipeline, name), List.copyOf(workers), Map.copyOf(byEntry));
  }

  /**
   * Halves the entries until the rights of each share fit in one role. A bit of its name's hash
   * picks each entry's half, so one more entry moves no other unless its share must be halved
   * again.
   */
  private List<List<String>> share(Pipeline pipeline, List<String> entries, int bit) {
    Entitlements trial = new Entitlements(scope, catalog, false);
    needs(entries).entitle(trial, pipeline.home(pipeline.key("pipeline")), pipeline.results());
    if (entries.size() < 2
        || PolicyPacker.pack(trial.rights().statements()).size() <= POLICIES_FOR_DATA) {
      return List.of(entries);
    }
    return entries.stream()
        .collect(
            Collectors.partitioningBy(entry -> new BigInteger(Names.hash(entry), 16).testBit(bit)))
        .values()
        .stream()
        .filter(half -> !half.isEmpty())
        .flatMap(half -> share(pipeline, half, bit + 1).stream())
        .toList();
  }

  private String machine(Pipeline pipeline, int number) {
    return qualified(pipeline, "-job" + suffix(number));
  }

  private static String suffix(int number) {
    return number == 0 ? "" : "-" + (number + 1);
  }

  private Worker worker(Pipeline pipeline, int number, List<String> entries, Set<String> called) {
    String key = pipeline.key("pipeline") + suffix(number);
    String machine = machine(pipeline, number);
    names.claim(PhysicalName.Kind.STATE_MACHINE, machine, pipeline.origin().at());
    List<String> users = number == 0 ? List.of(qualified(pipeline, ""), machine) : List.of(machine);
    RoleBuilder builder =
        RoleBuilder.created(
            scope,
            catalog,
            pipeline.origin(),
            key,
            "Runs the pipeline " + pipeline.name() + ".",
            Trust.services(
                List.of("states"),
                Trust.fromOurAccount(environment),
                new Condition("ArnLike", "aws:SourceArn", machineArns(users))));
    JobRights needs = needs(entries);
    needs.entitle(builder.entitlements(), pipeline.home(key), pipeline.results());
    Rights rights = builder.entitlements().rights();
    // A job with many statements goes on in a new execution of its own state machine.
    call(rights, number == 0 ? called : Set.of(machine));
    rights.allow("DeliverLogs", TO_DELIVER_LOGS, List.of("*"));
    if (number == 0) {
      rights.allow(
          "FindEarlierRuns", List.of("states:ListExecutions"), machineArns(users.subList(0, 1)));
    }

    if (needs.usesRedshift()) {
      rights.useDataApi(environment.warehouse().orElseThrow(), true, false);
    }
    Role role = builder.build("Shorten the locations and names of its datasets.");
    entriesByUser.put(Grantee.ofIamRole(role.name()), entries);
    return new Worker(machine, role, pipeline.home(key));
  }

  private void call(Rights rights, Set<String> machines) {
    rights.allow("StartJobs", List.of("states:StartExecution"), machineArns(machines));
    rights.allow(
        "AwaitJobs",
        List.of("states:DescribeExecution", "states:StopExecution"),
        machines.stream()
            .map(machine -> environment.arn("states", "execution:" + machine + ":*"))
            .toList());
    rights.allow(
        "HearOfFinishedJobs",
        List.of("events:DescribeRule", "events:PutRule", "events:PutTargets"),
        List.of(
            environment.arn("events", "rule/StepFunctionsGetEventsForStepFunctionsExecutionRule")));
  }

  private Role scheduler(Pipeline pipeline, String name) {
    RoleBuilder builder =
        RoleBuilder.created(
            scope,
            catalog,
            pipeline.origin(),
            pipeline.key("scheduler"),
            "Starts the pipeline " + pipeline.name() + " on its schedule.",
            Trust.services(
                List.of("scheduler"),
                Trust.fromOurAccount(environment),
                Condition.equalTo(
                    "aws:SourceArn", environment.arn("scheduler", "schedule-group/" + name))));
    builder
        .entitlements()
        .rights()
        .allow("StartRuns", List.of("states:StartExecution"), machineArns(List.of(name)));
    return builder.build("Shorten the pipeline's name.");
  }

  private List<String> machineArns(Collection<String> machines) {
    return machines.stream()
        .map(machine -> StepFunctions.machineArn(environment, machine))
        .toList();
  }

  private JobRights needs(List<String> entries) {
    return new JobRights(environment, catalog, jobs, entries);
  }

  private String qualified(Pipeline pipeline, String suffix) {
    return environment.qualified(pipeline.name() + suffix, Pipeline.LONGEST_NAME);
  }
}
