package lakewright.resolve;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.diagnostic.Diagnostics;
import lakewright.model.Deployment;
import lakewright.records.DatasetFacts;
import lakewright.records.RecordKind;
import lakewright.records.Records;
import lakewright.resolve.access.ReaderResolver;
import lakewright.resolve.backfill.BackfillClasses;
import lakewright.resolve.backfill.BackfillResolver;
import lakewright.resolve.bootstrap.BootstrapResolver;
import lakewright.resolve.bootstrap.SharedResources;
import lakewright.resolve.draft.Draft;
import lakewright.resolve.draft.References;
import lakewright.resolve.history.DatasetNames;
import lakewright.resolve.history.HistoryResolver;
import lakewright.resolve.history.SchemaHistory;
import lakewright.resolve.iceberg.IcebergResolver;
import lakewright.resolve.lake.LakeTableResolver;
import lakewright.resolve.lake.LinkResolver;
import lakewright.resolve.pipeline.PipelineResolver;
import lakewright.resolve.pipeline.Schedules;
import lakewright.resolve.pipeline.UnregisteredReads;
import lakewright.resolve.redshift.WarehouseResolver;
import lakewright.resolve.schema.Observer;
import lakewright.resolve.schema.SchemaResolver;
import lakewright.resolve.schema.TableSchema;
import lakewright.resolve.view.QueryFiles;
import lakewright.resolve.view.ViewResolver;
import lakewright.sample.Observed;
import lakewright.sample.Sample;
import lakewright.sample.SampleReader;
import lakewright.spec.EntryKind;
import lakewright.spec.EntrySpec;
import lakewright.spec.Section;
import lakewright.spec.Specs;
import lakewright.spec.Text;

/** Runs the rules in order, for every environment. */
public final class Resolver {
  private Resolver() {}

  /**
   * The deployments, with the records brought up to date in memory. Both are fit to use only if no
   * error was reported.
   *
   * @param fresh by dataset, samples that the caller has read itself
   */
  public static List<Deployment> resolve(
      Specs specs,
      Records records,
      Map<String, Sample> fresh,
      SampleReader samples,
      Diagnostics problems) {
    checkEnvironmentNames(specs, problems);
    DatasetNames.match(specs, records, problems);
    Map<String, DatasetFacts> facts = new HashMap<>();
    records
        .all(RecordKind.DATASETS)
        .forEach(record -> record.facts().ifPresent(known -> facts.put(record.name(), known)));
    Map<String, Observed> observed =
        Observer.observe(
            specs,
            name -> Optional.ofNullable(facts.get(name)).flatMap(DatasetFacts::files),
            fresh,
            samples,
            problems);
    Map<String, TableSchema> schemas =
        BackfillClasses.carry(
            specs,
            SchemaResolver.resolve(
                specs,
                observed,
                schema -> SchemaHistory.follow(schema, records, problems),
                problems));
    QueryFiles queries = new QueryFiles(specs, problems);
    List<Deployment> deployments = new ArrayList<>();
    for (Section environment : specs.entries(EntryKind.ENVIRONMENTS)) {
      specs
          .project()
          .flatMap(project -> EnvironmentResolver.start(specs, project, environment, problems))
          .ifPresent(draft -> deployments.add(complete(draft, schemas, queries, records)));
    }
    SharedResources.check(deployments, problems);
    return deployments;
  }

  private static Deployment complete(
      Draft draft, Map<String, TableSchema> schemas, QueryFiles queries, Records records) {
    records
        .all(RecordKind.DATASETS)
        .forEach(
            record ->
                record
                    .facts()
                    .ifPresent(
                        facts -> draft.piiOnlyInFiles.put(record.name(), facts.piiOnlyInFiles())));
    LakeTableResolver.resolve(draft, schemas);
    IcebergResolver.resolve(draft, schemas);
    LinkResolver.resolve(draft);
    WarehouseResolver.resolve(draft, schemas, HistoryResolver.recordedRoles(draft, records));
    BackfillResolver.resolve(draft);
    Schedules schedules = new Schedules(draft);
    ViewResolver.resolve(draft, queries, schedules);
    PipelineResolver.resolve(draft, schedules);
    ReaderResolver.resolve(draft);
    UnregisteredReads.check(draft);
    BootstrapResolver.resolve(draft);
    PrerequisiteResolver.resolve(draft);
    if (!draft.problems.hasErrors()) {
      HistoryResolver.resolve(draft, records);
    }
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
