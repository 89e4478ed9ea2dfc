package lakewright.cli;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Supplier;
import java.util.stream.Stream;
import lakewright.diagnostic.Diagnostics;
import lakewright.emit.Artifact;
import lakewright.emit.access.AccessEmitter;
import lakewright.emit.athena.AthenaEmitter;
import lakewright.emit.backfill.BackfillEmitter;
import lakewright.emit.bootstrap.BootstrapEmitter;
import lakewright.emit.iam.IamEmitter;
import lakewright.emit.lakeformation.LakeGrantEmitter;
import lakewright.emit.lakeformation.LinkEmitter;
import lakewright.emit.pipeline.PipelineEmitter;
import lakewright.emit.redshift.SpectrumEmitter;
import lakewright.emit.report.ReadmeEmitter;
import lakewright.emit.runner.RunnerEmitter;
import lakewright.emit.s3tables.S3TablesEmitter;
import lakewright.emit.steps.StepsEmitter;
import lakewright.emit.terraform.CatalogEmitter;
import lakewright.emit.terraform.ModuleEmitter;
import lakewright.emit.terraform.MovesEmitter;
import lakewright.model.Deployment;
import lakewright.plan.Plan;
import lakewright.planner.Planner;
import lakewright.records.Records;
import lakewright.resolve.Resolver;
import lakewright.sample.Sample;
import lakewright.sample.SampleReader;
import lakewright.spec.SpecLoader;
import lakewright.spec.Specs;

/** One pass from specs to files in memory. */
final class Build {
  final Diagnostics problems = new Diagnostics();
  final Specs specs;
  final Records records;
  final List<Deployment> deployments;
  private final Map<String, Plan> plans = new HashMap<>();

  Build(Path specsFolder) {
    this(specsFolder, Map.of(), Map.of());
  }

  /** Takes, by dataset, samples that the caller has read itself, and spec files not yet written. */
  Build(Path specsFolder, Map<String, Sample> fresh, Map<Path, String> drafts) {
    ForkJoinTask<Specs> reading =
        ForkJoinTask.adapt(() -> SpecLoader.load(specsFolder, drafts, problems)).fork();
    records = Records.load(specsFolder, problems);
    // Without its record, a dataset would seem new and its changes harmless.
    boolean recordsRead = records.isComplete();
    specs = reading.join();
    deployments =
        recordsRead
            ? Resolver.resolve(
                specs, records, fresh, new SampleReader(TerminalProgress.create()), problems)
            : List.of();
    if (!problems.hasErrors()) {
      deployments.forEach(
          deployment ->
              plans.put(deployment.environment().name(), Planner.plan(deployment, problems)));
    }
  }

  /** Only for a build without errors. */
  List<Artifact> artifacts(Deployment deployment) {
    Plan plan = Objects.requireNonNull(plans.get(deployment.environment().name()));
    return Stream.<Supplier<List<Artifact>>>of(
            () -> ReadmeEmitter.emit(deployment, plan),
            () -> StepsEmitter.emit(deployment, plan),
            RunnerEmitter::emit,
            () -> AccessEmitter.emit(deployment),
            () -> IamEmitter.emit(deployment),
            () -> LinkEmitter.emit(deployment),
            () -> LakeGrantEmitter.emit(deployment),
            () -> AthenaEmitter.emit(deployment),
            () -> SpectrumEmitter.emit(deployment),
            () -> S3TablesEmitter.emit(deployment),
            () -> BackfillEmitter.emit(deployment, plan),
            () -> PipelineEmitter.emit(deployment, plan),
            () -> BootstrapEmitter.emit(deployment, plan),
            () -> ModuleEmitter.emit(deployment),
            () -> CatalogEmitter.emit(deployment),
            () -> MovesEmitter.emit(deployment))
        .parallel()
        .flatMap(emitter -> emitter.get().stream())
        .toList();
  }
}
