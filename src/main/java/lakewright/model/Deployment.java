package lakewright.model;

import java.util.List;
import java.util.Optional;
import lakewright.model.history.History;

/** Everything for one environment. Each list has a stable order. */
public record Deployment(
    Environment environment,
    List<Database> databases,
    List<LakeTable> lakeTables,
    List<Registration> registrations,
    List<IcebergTable> icebergTables,
    List<TableBucket> tableBuckets,
    List<Link> links,
    List<ExternalSchema> externalSchemas,
    List<String> nativeSchemas,
    List<NativeTable> nativeTables,
    List<Load> loads,
    List<View> views,
    List<Backfill> backfills,
    List<Pipeline> pipelines,
    List<Role> roles,
    List<LakeGrant> lakeGrants,
    List<RedshiftGrant> redshiftGrants,
    List<Access> access,
    List<Share> shares,
    Optional<Bootstrap> bootstrap,
    List<Prerequisite> prerequisites,
    List<Skipped> skipped,
    History history) {}
