package lakewright.records;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.sample.Observed;
import lakewright.types.DataType;

/**
 * What a dataset's record holds for every environment alike.
 *
 * @param files what its samples have shown, taken together
 * @param columns the stored type of each column and partition key, in the order that tables have
 *     them
 * @param arrangement its file format and its folders, as "parquet dt={dt}/"
 * @param unclassified the columns that appeared beside PII, and that no spec has classified yet
 */
public record DatasetFacts(
    Optional<Observed> files,
    Map<String, DataType> columns,
    String arrangement,
    List<String> unclassified) {}
