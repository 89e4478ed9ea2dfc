package lakewright.model;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import lakewright.support.Index;

/**
 * Who may do what in one environment.
 *
 * @param roles by key
 * @param externalSchemas the catalog's and the readers', each with its role
 * @param copyRoles by dataset, the ARN of the role that its COPY names
 * @param roleNumbers by database or link, which of the warehouse's roles serves it; and as
 *     DATABASE.DATASET, each dataset that another serves
 * @param pipelineRoles by pipeline
 * @param readers each route of each reader
 * @param deployerPolicies by name; none without bootstrap
 */
public record Access(
    Index<Role> roles,
    List<LakeGrant> lakeGrants,
    List<RedshiftGrant> redshiftGrants,
    Index<ExternalSchema> externalSchemas,
    Map<String, String> copyRoles,
    Map<String, Integer> roleNumbers,
    Map<String, PipelineRoles> pipelineRoles,
    List<ReaderAccess> readers,
    List<ReaderResults> readerResults,
    List<Writer> writers,
    List<Share> shares,
    Optional<Bootstrap> bootstrap,
    Map<String, Policy> deployerPolicies,
    Prerequisites prerequisites,
    List<Skipped> skipped) {

  /** For a load that uses COPY. */
  public String copyRole(Load load) {
    return Objects.requireNonNull(copyRoles.get(load.name()));
  }

  public PipelineRoles rolesOf(Pipeline pipeline) {
    return Objects.requireNonNull(pipelineRoles.get(pipeline.name()));
  }
}
