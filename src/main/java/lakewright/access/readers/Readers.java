package lakewright.access.readers;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import lakewright.model.Grantee;
import lakewright.model.LakeGrant;
import lakewright.model.ReaderAccess;
import lakewright.model.ReaderResults;
import lakewright.model.Share;
import lakewright.model.WorkgroupRule;

/**
 * What the readers of one environment get.
 *
 * @param grantees their Redshift roles and users
 */
public record Readers(
    List<ReaderGrants> each,
    List<Grantee> grantees,
    List<WorkgroupRule> workgroups,
    List<ReaderResults> results,
    FeedShares feeds) {

  /** One part of every reader's grants, joined. */
  public <T> List<T> all(Function<ReaderGrants, List<T>> part) {
    return each.stream().flatMap(reader -> part.apply(reader).stream()).toList();
  }

  /** Those to their roles, and to the accounts of shares. */
  public List<LakeGrant> lakeGrants() {
    return Stream.concat(
            all(ReaderGrants::roles).stream().flatMap(role -> role.lakeGrants().stream()),
            accountGrants().stream())
        .toList();
  }

  /** Those that other accounts may pass on. */
  public List<LakeGrant> accountGrants() {
    return feeds.besides(Share.ownerGrants(shares()));
  }

  public List<ReaderAccess> routes() {
    return Stream.concat(all(ReaderGrants::routes).stream(), feeds.routes().stream()).toList();
  }

  public List<Share> shares() {
    return each.stream().flatMap(reader -> reader.share().stream()).toList();
  }
}
