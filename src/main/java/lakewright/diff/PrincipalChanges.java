package lakewright.diff;

import static lakewright.render.Markdown.code;
import static lakewright.render.Markdown.codes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.model.Access;
import lakewright.model.Policy;
import lakewright.model.ReaderAccess;
import lakewright.model.Role;
import lakewright.model.Share;
import lakewright.spec.EntryKind;
import lakewright.spec.Key;
import lakewright.spec.ReaderSpec;

/**
 * Says who stands behind each reader: roles, their members, those who may assume them, and
 * accounts.
 */
final class PrincipalChanges {
  private static final String EXTERNAL_ID = "sts:ExternalId";
  private static final List<Key<?>> NAMING_PRINCIPALS =
      List.of(
          ReaderSpec.ROLE,
          ReaderSpec.TRUST,
          ReaderSpec.ACCOUNT,
          ReaderSpec.REDSHIFT_ROLE,
          ReaderSpec.REDSHIFT_USERS);

  private PrincipalChanges() {}

  static List<Finding> find(Comparison comparison) {
    List<Finding> findings = new ArrayList<>();
    Map<String, Set<String>> former =
        comparison.base().map(base -> principals(base.deployment().access())).orElse(Map.of());
    Access access = comparison.ours().deployment().access();
    Map<String, Set<String>> classes = classes(access);
    principals(access)
        .forEach(
            (reader, now) -> {
              Set<String> then = former.getOrDefault(reader, Set.of());
              Subject subject = Subject.of(EntryKind.READERS, reader);
              Set<String> pii = classes.getOrDefault(reader, Set.of());
              naming(
                      pii.isEmpty() ? Topic.ACCESS : Topic.ACCESS_TO_PII,
                      subject,
                      Pair.without(now, then),
                      "now includes ",
                      pii.isEmpty() ? "" : ", **with access to PII of class " + codes(pii) + "**")
                  .ifPresent(findings::add);
              naming(Topic.ACCESS, subject, Pair.without(then, now), "no longer includes ", "")
                  .ifPresent(findings::add);
            });
    for (Pair<Role> role : comparison.match(deployment -> deployment.access().roles(), Role::key)) {
      if (role.isOnBothSides()) {
        findings.addAll(trustConditions(role, former.keySet(), classes));
      }
    }
    return findings;
  }

  /** The PII classes that each reader reads. One that reads none is left out. */
  static Map<String, Set<String>> classes(Access access) {
    Map<String, Set<String>> classes = new HashMap<>();
    for (ReaderAccess route : access.readers()) {
      route
          .pii()
          .forEach(
              name -> classes.computeIfAbsent(route.reader(), unused -> new TreeSet<>()).add(name));
    }
    return classes;
  }

  private static Optional<Finding> naming(
      Topic topic, Subject subject, List<String> principals, String start, String end) {
    if (principals.isEmpty()) {
      return Optional.empty();
    }
    // A spec has the bare name of a Redshift role or user, and may have the bare id of an account.
    List<String> spellings =
        principals.stream()
            .flatMap(
                principal ->
                    Stream.of(
                        principal,
                        principal.replaceFirst(
                            "^(?:role|user) (.*)|^arn:[^:]*:iam::(\\d+):root$", "$1$2")))
            .toList();
    Finding finding = new Finding(topic, subject, start + codes(principals) + end + ".");
    for (Key<?> key : NAMING_PRINCIPALS) {
      finding = finding.tellingItems(key.name(), spellings);
    }
    return Optional.of(finding);
  }

  private static Map<String, Set<String>> principals(Access access) {
    Map<String, List<String>> trusted = new HashMap<>();
    access.roles().forEach(role -> trusted.put(role.arn(), role.trusted()));
    Map<String, Set<String>> principals = new TreeMap<>();
    for (ReaderAccess route : access.readers()) {
      Set<String> own = principals.computeIfAbsent(route.reader(), unused -> new TreeSet<>());
      if (own.add(route.principal())) {
        own.addAll(trusted.getOrDefault(route.principal(), List.of()));
        route.members().forEach(user -> own.add("user " + user));
      }
    }
    for (Share share : access.shares()) {
      if (share.namesRole()) {
        principals.getOrDefault(share.origin().name(), new HashSet<>()).add(share.role().arn());
      }
    }
    return principals;
  }

  /** Never shows a condition's value: an external id is one. */
  private static List<Finding> trustConditions(
      Pair<Role> role, Set<String> readers, Map<String, Set<String>> classes) {
    String owner = role.latest().origin().name();
    boolean ofReader = readers.contains(owner) && !role.latest().trusted().isEmpty();
    Subject subject =
        ofReader ? Subject.of(EntryKind.READERS, owner) : new Subject("Role", role.key());
    Topic topic = ofReader && classes.containsKey(owner) ? Topic.ACCESS_TO_PII : Topic.ACCESS;
    List<Finding> findings = new ArrayList<>();
    for (Pair<Set<Policy.Condition>> condition :
        Pair.match(conditions(role.before()), conditions(role.after()))) {
      if (role.latest().trust().isPresent() && !condition.before().equals(condition.after())) {
        boolean isExternalId = condition.key().equals(EXTERNAL_ID);
        String name = isExternalId ? ReaderSpec.EXTERNAL_ID.name() : condition.key();
        String what =
            condition.after().isEmpty()
                ? "**no longer requires** "
                : condition.before().isEmpty() ? "now requires " : "requires another ";
        findings.add(
            new Finding(topic, subject, "assuming the role " + what + code(name) + ".")
                .telling(name));
      }
    }
    return findings;
  }

  private static Map<String, Set<Policy.Condition>> conditions(Optional<Role> role) {
    return role.flatMap(Role::trust).stream()
        .flatMap(policy -> policy.statements().stream())
        .flatMap(statement -> statement.conditions().stream())
        .collect(Collectors.groupingBy(Policy.Condition::key, Collectors.toSet()));
  }
}
