package lakewright.model;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a reader in another account must do on its own side. Our side is among the deployment's
 * grants or, where IAM decides, the role's owner policies.
 *
 * @param role the one in that account, named {@link #ANY_ROLE} when the spec does not say which
 * @param links those to create in that account
 * @param grants those that its administrator passes on to the role
 */
public record Share(
    Origin origin, String account, Role role, List<Link> links, List<LakeGrant> grants) {
  /** Stands in an ARN for the role that the other account chooses. */
  public static final String ANY_ROLE = "ROLE_OF_YOUR_CHOICE";

  /** Whether the spec says which role of that account reads. */
  public boolean namesRole() {
    return !role.name().equals(ANY_ROLE);
  }

  /** What to hand to the other account. */
  public String folder() {
    return "shares/" + role.key() + "/";
  }

  /**
   * Our side under Lake Formation: what the roles need, given to their accounts to pass on. An
   * account gets one grant on each object, with the columns of all its roles.
   */
  public static List<LakeGrant> ownerGrants(List<Share> shares) {
    Map<List<String>, LakeGrant> grants = new LinkedHashMap<>();
    for (Share share : asWritten(shares)) {
      String holder = share.holderAmong(shares);
      for (LakeGrant grant : share.role.lakeGrants()) {
        grants.merge(
            List.of(share.account, grant.key()),
            grant.to(holder, share.account, true, grant.byScript()),
            Share::withColumnsOfBoth);
      }
    }
    return List.copyOf(grants.values());
  }

  /** Names the grants that an account holds for more than one purpose. */
  public static String holderOf(String account) {
    return "account-" + account;
  }

  /** Names our grants to its account, which outlast any one of several readers there. */
  public String holderAmong(List<Share> shares) {
    return shares.stream().filter(other -> other.account.equals(account)).count() > 1
        ? holderOf(account)
        : role.key();
  }

  /** Of these shares, the one that makes the link in this one's account. */
  public Share makerOf(Link link, List<Share> shares) {
    return asWritten(shares).stream()
        .filter(
            other ->
                other.account.equals(account)
                    && other.links.stream().anyMatch(its -> its.target().equals(link.target())))
        .findFirst()
        .orElse(this);
  }

  /** A link that two shares need goes to the first, so that one added below moves nothing. */
  private static List<Share> asWritten(List<Share> shares) {
    return shares.stream()
        .sorted(
            Comparator.<Share, String>comparing(share -> share.origin.file())
                .thenComparing(share -> share.origin.at().line()))
        .toList();
  }

  private static LakeGrant withColumnsOfBoth(LakeGrant first, LakeGrant second) {
    return new LakeGrant(
        first.holder(),
        first.principal(),
        first.database(),
        first.table(),
        Stream.concat(first.columns().stream(), second.columns().stream()).distinct().toList(),
        first.permissions(),
        true,
        first.byScript());
  }
}
