package org.apache.parquet.format.converter;

import java.util.List;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.NullMarked;

/**
 * Lakewright's way to parquet-hadoop's schema parser, which only this package can see. The public
 * way converts a whole footer, and first starts a JSON mapper that takes longer than a sample.
 */
@NullMarked
public final class SchemaConverter {
  private SchemaConverter() {}

  public static MessageType convert(List<SchemaElement> elements) {
    return new ParquetMetadataConverter().fromParquetSchema(elements, null);
  }
}
