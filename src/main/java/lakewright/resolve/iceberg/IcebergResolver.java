package lakewright.resolve.iceberg;

import java.util.Map;
import lakewright.resolve.draft.Draft;
import lakewright.resolve.schema.TableSchema;

/** Turns each dataset with an s3_table into an Iceberg table. */
public final class IcebergResolver {
  private IcebergResolver() {}

  public static void resolve(Draft draft, Map<String, TableSchema> schemas) {}
}
