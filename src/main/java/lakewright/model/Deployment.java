package lakewright.model;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lakewright.model.history.History;

/**
 * What each stage decided for one environment. Each list has a stable order.
 *
 * @param linkedGrants what the project's other environments grant on this one's Iceberg tables
 * @param applyPolicies by name, those for plan and apply, which also depend on the history
 */
public record Deployment(
    Environment environment,
    Catalog catalog,
    Jobs jobs,
    Access access,
    List<LakeGrant> linkedGrants,
    History history,
    Map<String, Policy> applyPolicies) {

  /** What the specs ask for and this environment does not get. */
  public List<Skipped> skipped() {
    return Stream.of(catalog.skipped(), jobs.skipped(), access.skipped(), history.skipped())
        .flatMap(List::stream)
        .toList();
  }
}
