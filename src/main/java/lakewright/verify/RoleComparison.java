package lakewright.verify;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lakewright.aws.DeployedRole;
import lakewright.model.Role;
import lakewright.verify.Differences.Kind;

/** Compares one deployed role with the generated one. */
final class RoleComparison {
  private final Differences differences = new Differences();

  /**
   * A deployed policy.
   *
   * @param ours whether it may hold nothing but what we generate
   */
  private record Source(String title, Set<Right> rights, boolean ours) {}

  private RoleComparison() {}

  /** Takes the generated rights with their looked-up ids filled in. */
  static List<String> compare(
      Optional<String> boundary, Role role, Set<Right> wanted, DeployedRole deployed) {
    RoleComparison comparison = new RoleComparison();
    boolean created = role.ownership() == Role.Ownership.CREATED;
    if (!deployed.arn().equals(role.arn())) {
      comparison.differences.add(
          Kind.CHANGED, "its ARN is " + deployed.arn() + ", not " + role.arn());
    }
    if (created && !deployed.boundary().equals(boundary)) {
      comparison.differences.add(
          Kind.CHANGED,
          "the permissions boundary is "
              + deployed.boundary().orElse("none")
              + ", not "
              + boundary.orElse("none"));
    }
    role.trust()
        .ifPresent(
            trust ->
                comparison.compare(
                    Right.of(trust),
                    List.of(new Source("the trust policy", Right.of(deployed.trust()), true)),
                    "the trust policy does not allow"));
    Set<String> ourNames =
        role.policies().stream().map(Role.Managed::name).collect(Collectors.toSet());
    List<Source> policies =
        deployed.policies().stream()
            .map(
                policy ->
                    new Source(
                        (policy.inline() ? "inline policy " : "policy ") + policy.name(),
                        Right.of(policy.statements()),
                        created || ourNames.contains(policy.name())))
            .toList();
    comparison.compare(wanted, policies, "no policy allows");
    return comparison.differences.lines();
  }

  private void compare(Set<Right> wanted, List<Source> sources, String lacking) {
    Set<Right> held = new HashSet<>();
    for (Source source : sources) {
      held.addAll(source.rights());
      source.rights().stream()
          .filter(right -> !wanted.contains(right))
          .forEach(right -> judge(right, source, wanted));
    }
    for (Right right : wanted) {
      if (!held.contains(right) && held.stream().noneMatch(other -> other.covers(right))) {
        boolean otherConditions =
            held.stream().anyMatch(other -> other.reaches(right) && !wanted.contains(other));
        if (otherConditions) {
          differences.add(Kind.CHANGED, "other conditions now limit", right);
        } else {
          differences.add(Kind.MISSING, lacking, right);
        }
      }
    }
  }

  /** Takes a right that we do not generate in this form. */
  private void judge(Right right, Source source, Set<Right> wanted) {
    if (!right.allows()) {
      if (source.ours() || wanted.stream().anyMatch(right::denies)) {
        differences.add(Kind.CHANGED, source.title() + " denies", right);
      }
    } else if (source.ours() && wanted.stream().noneMatch(other -> other.covers(right))) {
      Kind kind = wanted.stream().anyMatch(right::covers) ? Kind.WIDENED : Kind.EXTRA;
      differences.add(kind, source.title() + " allows", right);
    }
  }
}
