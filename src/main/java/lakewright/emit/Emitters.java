package lakewright.emit;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Supplier;
import java.util.stream.Stream;
import lakewright.emit.access.AccessEmitter;
import lakewright.emit.bootstrap.BootstrapEmitter;
import lakewright.emit.ddl.AthenaEmitter;
import lakewright.emit.ddl.SpectrumEmitter;
import lakewright.emit.pipeline.PipelineEmitter;
import lakewright.emit.report.BackfillEmitter;
import lakewright.emit.report.DbtSourcesEmitter;
import lakewright.emit.report.ReadmeEmitter;
import lakewright.emit.steps.StepsEmitter;
import lakewright.emit.terraform.CatalogEmitter;
import lakewright.emit.terraform.IamEmitter;
import lakewright.emit.terraform.ImportedTable;
import lakewright.emit.terraform.LakeGrantEmitter;
import lakewright.emit.terraform.LinkEmitter;
import lakewright.emit.terraform.ModuleEmitter;
import lakewright.emit.terraform.MovesEmitter;
import lakewright.emit.terraform.S3TablesEmitter;
import lakewright.model.Deployment;
import lakewright.model.OutputForm;
import lakewright.plan.Plan;
import lakewright.support.Cores;

/** Runs every emitter. They share nothing that changes, so they run side by side. */
public final class Emitters {
  private Emitters() {}

  /** The files of one environment, without the forms that the project leaves out. */
  public static List<Artifact> all(Deployment deployment, Plan plan, Set<OutputForm> leftOut) {
    // steps.json is one long piece of work, so it starts first.
    ForkJoinTask<List<Artifact>> steps =
        ForkJoinTask.adapt(() -> StepsEmitter.emit(deployment, plan)).fork();
    Copies copies = new Copies(deployment);
    CatalogEmitter glue = new CatalogEmitter(deployment);
    List<Artifact> others =
        Stream.<Supplier<List<Artifact>>>of(
                () -> ReadmeEmitter.emit(deployment, plan, leftOut),
                () -> List.of(GitAttributes.of(deployment)),
                () -> AccessEmitter.emit(deployment, leftOut),
                () -> DbtSourcesEmitter.emit(deployment),
                () -> IamEmitter.emit(deployment),
                () -> LinkEmitter.emit(deployment),
                () -> LakeGrantEmitter.emit(deployment),
                () -> AthenaEmitter.databases(deployment),
                () -> lakeTables(deployment, glue),
                () -> S3TablesEmitter.emit(deployment),
                () -> BackfillEmitter.emit(deployment, plan),
                () -> PipelineEmitter.emit(deployment, plan),
                () -> BootstrapEmitter.emit(deployment),
                () -> ModuleEmitter.emit(deployment),
                glue::databases,
                () -> ImportedTable.sharedFiles(deployment),
                () -> MovesEmitter.emit(deployment))
            .parallel()
            .flatMap(emitter -> emitter.get().stream())
            .toList();
    return Stream.concat(steps.join().stream(), others.stream())
        .filter(
            file ->
                leftOut.isEmpty() || copies.formOf(file.path()).filter(leftOut::contains).isEmpty())
        .toList();
  }

  private static List<Artifact> lakeTables(Deployment deployment, CatalogEmitter glue) {
    SpectrumEmitter spectrum = new SpectrumEmitter(deployment);
    return Cores.stream(deployment.catalog().glueTables())
        .flatMap(
            table ->
                Stream.concat(
                    Stream.of(glue.table(table), AthenaEmitter.table(table)),
                    spectrum.table(table).stream()))
        .toList();
  }
}
