package lakewright.schema;

import java.util.Map;
import java.util.function.Function;
import lakewright.diagnostic.Diagnostics;
import lakewright.records.RecordFile;
import lakewright.records.RecordKind;
import lakewright.records.Records;
import lakewright.sample.Observed;
import lakewright.sample.Sample;
import lakewright.sample.SampleReader;
import lakewright.spec.Specs;

/** Gives each dataset its columns, and each column its PII classes. */
public final class SchemaStage {
  private SchemaStage() {}

  /** Takes, by dataset, samples that the caller has read itself. */
  public static Schemas resolve(
      Specs specs,
      Records records,
      Map<String, Sample> fresh,
      SampleReader samples,
      Diagnostics problems) {
    Function<String, RecordFile> record = name -> records.findOrEmpty(RecordKind.DATASETS, name);
    Map<String, Observed> observed =
        FileObservations.observe(
            specs, name -> record.apply(name).files(), fresh, samples, problems);
    Map<String, TableSchema> columns = SchemaResolver.resolve(specs, observed, records, problems);
    ColumnListChecks.check(specs, columns, problems);
    return PiiLineage.classify(specs, columns, records, problems);
  }
}
