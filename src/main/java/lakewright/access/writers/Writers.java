package lakewright.access.writers;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import lakewright.model.LakeGrant;
import lakewright.model.Role;
import lakewright.model.Writer;
import lakewright.naming.Names;

/** The writers of one environment, and their roles. */
public record Writers(List<Writer> all, List<Role> roles) {
  /** Takes the grants of other roles. A role that also reads has some of its own among them. */
  public List<LakeGrant> lakeGrantsBeyond(List<LakeGrant> others) {
    Set<List<String>> made = others.stream().map(LakeGrant::identity).collect(Collectors.toSet());
    return roles.stream()
        .flatMap(role -> role.lakeGrants().stream())
        .filter(grant -> !made.contains(grant.identity()))
        .toList();
  }

  /** Those that the module does not create, under any key. Each may also be a reader's. */
  public Set<String> keysOfExistingRoles(List<Role> allRoles) {
    Set<String> created =
        allRoles.stream()
            .filter(role -> role.trust().isPresent())
            .map(role -> Names.fold(role.name()))
            .collect(Collectors.toSet());
    return roles.stream()
        .filter(role -> !created.contains(Names.fold(role.name())))
        .map(Role::key)
        .collect(Collectors.toSet());
  }
}
