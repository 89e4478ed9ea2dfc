package lakewright.verify;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import lakewright.aws.DeployedRole;
import lakewright.model.Role;

/**
 * How an environment's deployed roles differ from the generated ones.
 *
 * @param differences a line for each, by role name; a role that matches is left out
 * @param assumed the ARNs taken for those whose id Terraform looks up
 */
public record Verification(Map<String, List<String>> differences, List<String> assumed) {
  /** Takes the boundary of the roles that we create, and a way to read a role by its name. */
  public static Verification of(
      List<Role> roles,
      Optional<String> boundary,
      Function<String, Optional<DeployedRole>> account) {
    record Found(Role role, Set<Right> wanted, DeployedRole deployed) {}

    Map<String, List<String>> differences = new TreeMap<>();
    List<Found> found = new ArrayList<>();
    LookedUpIds ids = new LookedUpIds();
    for (Role role : roles) {
      DeployedRole deployed = account.apply(role.name()).orElse(null);
      if (deployed == null) {
        differences.put(role.name(), List.of("missing: the role does not exist"));
      } else {
        Set<Right> wanted = new HashSet<>();
        role.policies().forEach(managed -> wanted.addAll(Right.of(managed.policy())));
        ids.observe(
            wanted,
            Right.of(
                deployed.policies().stream()
                    .flatMap(policy -> policy.statements().stream())
                    .toList()));
        found.add(new Found(role, wanted, deployed));
      }
    }
    for (Found each : found) {
      Set<Right> wanted =
          each.wanted().stream()
              .map(right -> right.on(right.resource().map(ids::filledIn)))
              .collect(Collectors.toSet());
      List<String> lines = RoleComparison.compare(boundary, each.role(), wanted, each.deployed());
      if (!lines.isEmpty()) {
        differences.put(each.role().name(), lines);
      }
    }
    return new Verification(differences, ids.chosen());
  }
}
