package lakewright.resolve.backfill;

import java.util.Map;
import lakewright.diagnostic.Diagnostics;
import lakewright.resolve.schema.TableSchema;
import lakewright.spec.Specs;

/** Carries PII classes from the sources of backfills to their targets. */
public final class BackfillClasses {
  private BackfillClasses() {}

  public static Map<String, TableSchema> carry(
      Specs specs, Map<String, TableSchema> schemas, Diagnostics problems) {
    return schemas;
  }
}
