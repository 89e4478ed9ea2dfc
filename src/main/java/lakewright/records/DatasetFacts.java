package lakewright.records;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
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
 * @param pii the classes of each column that has some, those that only the files still hold
 *     included
 */
public record DatasetFacts(
    Optional<Observed> files,
    Map<String, DataType> columns,
    String arrangement,
    List<String> unclassified,
    Map<String, List<String>> pii) {

  public Map<String, List<String>> piiOnlyInFiles() {
    Map<String, List<String>> left = new TreeMap<>(pii);
    left.keySet().removeIf(columns::containsKey);
    return left;
  }
}
