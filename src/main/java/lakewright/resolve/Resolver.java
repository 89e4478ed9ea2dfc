package lakewright.resolve;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lakewright.diagnostic.Diagnostics;
import lakewright.model.Deployment;
import lakewright.resolve.access.ReaderResolver;
import lakewright.resolve.backfill.BackfillClasses;
import lakewright.resolve.backfill.BackfillResolver;
import lakewright.resolve.bootstrap.BootstrapResolver;
import lakewright.resolve.draft.Draft;
import lakewright.resolve.draft.References;
import lakewright.resolve.iceberg.IcebergResolver;
import lakewright.resolve.lake.LakeTableResolver;
import lakewright.resolve.lake.LinkResolver;
import lakewright.resolve.pipeline.PipelineResolver;
import lakewright.resolve.redshift.WarehouseResolver;
import lakewright.resolve.schema.Observed;
import lakewright.resolve.schema.Observer;
import lakewright.resolve.schema.SchemaResolver;
import lakewright.resolve.schema.TableSchema;
import lakewright.resolve.view.ViewResolver;
import lakewright.sample.SampleReader;
import lakewright.spec.EntryKind;
import lakewright.spec.EntrySpec;
import lakewright.spec.Section;
import lakewright.spec.Specs;
import lakewright.spec.Text;

/** Runs the rules in order, for every environment. */
public final class Resolver {
  private Resolver() {}

  /** The deployments. They are fit to use only if no error was reported. */
  public static List<Deployment> resolve(Specs specs, SampleReader samples, Diagnostics problems) {
    checkEnvironmentNames(specs, problems);
    Map<String, Observed> observed = Observer.observe(specs, samples, problems);
    Map<String, TableSchema> schemas =
        BackfillClasses.carry(specs, SchemaResolver.resolve(specs, observed, problems), problems);
    List<Deployment> deployments = new ArrayList<>();
    for (Section environment : specs.entries(EntryKind.ENVIRONMENTS)) {
      specs
          .project()
          .flatMap(project -> EnvironmentResolver.start(specs, project, environment, problems))
          .ifPresent(draft -> deployments.add(complete(draft, schemas)));
    }
    return deployments;
  }

  private static Deployment complete(Draft draft, Map<String, TableSchema> schemas) {
    LakeTableResolver.resolve(draft, schemas);
    IcebergResolver.resolve(draft, schemas);
    LinkResolver.resolve(draft);
    WarehouseResolver.resolve(draft, schemas);
    BackfillResolver.resolve(draft);
    ViewResolver.resolve(draft);
    PipelineResolver.resolve(draft);
    ReaderResolver.resolve(draft);
    BootstrapResolver.resolve(draft);
    PrerequisiteResolver.resolve(draft);
    return draft.finish();
  }

  private static void checkEnvironmentNames(Specs specs, Diagnostics problems) {
    for (EntryKind kind : EntryKind.values()) {
      for (Section entry : specs.entries(kind)) {
        for (Text name : entry.find(EntrySpec.ENVIRONMENTS).orElse(List.of())) {
          References.find(specs, name, problems, EntryKind.ENVIRONMENTS);
        }
      }
    }
  }
}
