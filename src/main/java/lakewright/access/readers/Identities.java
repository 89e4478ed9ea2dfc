package lakewright.access.readers;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.access.iam.RoleBuilder;
import lakewright.access.iam.Trust;
import lakewright.environment.Scope;
import lakewright.environment.SpecValues;
import lakewright.model.Catalog;
import lakewright.model.Grantee;
import lakewright.model.Origin;
import lakewright.model.Policy;
import lakewright.model.ReaderAccess;
import lakewright.model.Share;
import lakewright.naming.Names;
import lakewright.spec.Key;
import lakewright.spec.ReaderSpec;
import lakewright.spec.Section;
import lakewright.spec.Text;

/** Reads who a reader is. */
final class Identities {
  private static final Pattern TRUSTED =
      Pattern.compile("arn:([a-z-]+):iam::\\d{12}:(root|(role|user)/([\\w+=,.@-]+/)*[\\w+=,.@-]+)");
  private static final Pattern EXTERNAL_ID = Pattern.compile("[\\w+=,.@:/-]{2,1224}");
  private static final int TRUST_CHARACTERS = 2048;

  private final Scope scope;
  private final Catalog catalog;
  private final Section spec;
  private final Origin origin;

  private Identities(Scope scope, Catalog catalog, Section spec) {
    this.catalog = catalog;
    this.scope = scope;
    this.spec = spec;
    this.origin = scope.origin(spec);
  }

  static Reader read(
      Scope scope, Catalog catalog, Section spec, Set<String> knownClasses, List<String> excepted) {
    Identities identities = new Identities(scope, catalog, spec);
    identities.checkKeys();
    String account = identities.account();
    List<Grantee> users = identities.users();
    Optional<Grantee> redshiftRole = identities.redshiftRole();
    boolean warehouse = scope.environment().warehouse().isPresent();
    return new Reader(
        spec,
        identities.origin,
        account,
        Clearance.of(spec, knownClasses, scope.problems()),
        identities.role(account),
        warehouse ? redshiftRole.map(List::of).orElse(users) : List.of(),
        warehouse && redshiftRole.isPresent() ? users : List.of(),
        new ReaderAccess.Limits(
            excepted,
            RouteLimits.read(
                spec,
                identities.gives(ReaderSpec.ROLE) || identities.gives(ReaderSpec.TRUST),
                identities.gives(ReaderSpec.REDSHIFT_ROLE)
                    || identities.gives(ReaderSpec.REDSHIFT_USERS),
                scope.problems())));
  }

  private void checkKeys() {
    boolean iam = gives(ReaderSpec.ROLE) || gives(ReaderSpec.TRUST);
    if (!iam
        && Stream.of(ReaderSpec.ACCOUNT, ReaderSpec.REDSHIFT_ROLE, ReaderSpec.REDSHIFT_USERS)
            .noneMatch(this::gives)) {
      scope
          .problems()
          .error(
              "missing-key",
              spec.at(),
              "nothing says who \"" + spec.name() + "\" is",
              "Add role, trust, account, redshift_role or redshift_users.");
    }
    refuseIf(gives(ReaderSpec.ROLE), ReaderSpec.TRUST, "creates a role, and role names one");
    refuseIf(!gives(ReaderSpec.ROLE), ReaderSpec.ATTACH, "is for a reader with role");
    refuseIf(!gives(ReaderSpec.TRUST), ReaderSpec.EXTERNAL_ID, "is for a reader with trust");
    if (gives(ReaderSpec.ACCOUNT)) {
      Stream.of(
              ReaderSpec.TRUST,
              ReaderSpec.ATTACH,
              ReaderSpec.ATHENA,
              ReaderSpec.REDSHIFT_ROLE,
              ReaderSpec.REDSHIFT_USERS)
          .forEach(key -> refuseIf(true, key, "is for a reader in this account, not for a share"));
    } else {
      refuseIf(!iam, ReaderSpec.ATHENA, "is for a reader with role or trust");
    }
  }

  private boolean gives(Key<?> key) {
    return spec.find(key).filter(value -> !List.of().equals(value)).isPresent();
  }

  private void refuseIf(boolean misplaced, Key<?> key, String reason) {
    if (misplaced && gives(key)) {
      scope
          .problems()
          .error(
              "conflicting-keys",
              spec.at(key),
              key.name() + " " + reason,
              "Remove it, or move it to a reader of its own.");
    }
  }

  private String account() {
    Optional<String> other =
        scope.values().text(spec, ReaderSpec.ACCOUNT).flatMap(scope.values()::account);
    if (other.equals(Optional.of(scope.environment().account()))) {
      scope
          .problems()
          .error(
              "wrong-account",
              spec.at(ReaderSpec.ACCOUNT),
              "this is the account of " + scope.environment().name() + " itself",
              "Name a role in place of the account, or limit the reader with environments.");
    }
    return other.orElse(scope.environment().account());
  }

  private Optional<RoleBuilder> role(String account) {
    String key = Names.fold(spec.name());
    String description = "The reader " + spec.name() + ".";
    if (gives(ReaderSpec.TRUST)) {
      return Optional.of(RoleBuilder.created(scope, catalog, origin, key, description, trust()));
    }
    boolean asPrincipal = scope.environment().usesLakeFormation() || gives(ReaderSpec.ACCOUNT);
    Optional<String> arn = ExistingRoles.arn(scope, spec, ReaderSpec.ROLE, asPrincipal);
    if (arn.isPresent() && !SpecValues.accountOf(arn.get()).equals(account)) {
      scope
          .problems()
          .error(
              "wrong-account",
              spec.at(ReaderSpec.ROLE),
              "the role is not in account " + account,
              gives(ReaderSpec.ACCOUNT)
                  ? "Name a role of that account, or none."
                  : "Write ${account} in the ARN. For a role of another account, add account to share with it, or list it under trust.");
    }
    if (arn.isEmpty() && gives(ReaderSpec.ACCOUNT)) {
      arn = Optional.of(scope.environment().arn("iam", "", account, "role/" + Share.ANY_ROLE));
    }
    boolean attach = spec.get(ReaderSpec.ATTACH);
    return arn.map(
        given ->
            RoleBuilder.existing(scope, catalog, origin, key, description, given, attach, false));
  }

  private Policy trust() {
    List<String> principals =
        scope.values().texts(spec, ReaderSpec.TRUST).stream()
            .flatMap(text -> trusted(text).stream())
            .distinct()
            .sorted()
            .toList();
    List<Policy.Condition> conditions =
        scope
            .values()
            .matching(
                spec,
                ReaderSpec.EXTERNAL_ID,
                EXTERNAL_ID,
                "an external id",
                "2 to 1,224 letters, digits and _+=,.@:/-")
            .map(id -> Policy.Condition.equalTo("sts:ExternalId", id))
            .stream()
            .toList();
    Map<Boolean, List<String>> byOpenSuffix =
        principals.stream().collect(Collectors.partitioningBy(IdentityCenterRoles::hasAnySuffix));
    Policy trust =
        Trust.identities(
            scope.environment(),
            byOpenSuffix.getOrDefault(false, List.of()),
            byOpenSuffix.getOrDefault(true, List.of()).stream()
                .map(IdentityCenterRoles::pattern)
                .toList(),
            conditions);
    if (trust.size() > TRUST_CHARACTERS) {
      scope
          .problems()
          .error(
              "policy-too-large",
              spec.at(ReaderSpec.TRUST),
              "the trust policy is longer than the "
                  + TRUST_CHARACTERS
                  + " characters that IAM takes",
              "Split the list between two readers.");
    }
    return trust;
  }

  private Optional<String> trusted(Text text) {
    if (text.value().matches("[\\d -]+")) {
      return scope.values().account(text).map(id -> scope.environment().arn("iam", "", id, "root"));
    }
    if (IdentityCenterRoles.hasAnySuffix(text.value())
        && text.value().startsWith("arn:" + scope.environment().partition() + ":")) {
      return Optional.of(text.value());
    }
    Matcher arn = TRUSTED.matcher(text.value());
    if (arn.matches() && arn.group(1).equals(scope.environment().partition())) {
      return Optional.of(text.value())
          .filter(unused -> IdentityCenterRoles.check(text, true, scope.problems()));
    }
    scope
        .problems()
        .error(
            "invalid-arn",
            text.at(),
            "\"" + text.value() + "\" is not a role, user or account that a role here can trust",
            "Write an account id, or arn:"
                + scope.environment().partition()
                + ":iam::ACCOUNT:role/NAME. Only an Identity Center role, with its path, may end in _*.");
    return Optional.empty();
  }

  private Optional<Grantee> redshiftRole() {
    return scope
        .values()
        .text(spec, ReaderSpec.REDSHIFT_ROLE)
        .filter(this::isOrdinary)
        .flatMap(scope.values()::redshiftName)
        .map(name -> new Grantee(true, name, true));
  }

  /** An IAM identity has no database user until it first logs in, so one is created for it. */
  private List<Grantee> users() {
    return scope.values().texts(spec, ReaderSpec.REDSHIFT_USERS).stream()
        .filter(this::isOrdinary)
        .flatMap(text -> scope.values().redshiftUser(text).stream())
        .map(name -> new Grantee(false, name, name.matches("IAMR?:.+")))
        .distinct()
        .toList();
  }

  private boolean isOrdinary(Text name) {
    boolean special = Names.fold(name.value()).matches("public|rdsdb|sys:.*");
    if (special) {
      scope
          .problems()
          .error(
              "invalid-name",
              name.at(),
              "\"" + name.value() + "\" has a meaning of its own in Redshift",
              "Name a role or user that stands for this reader alone.");
    }
    return !special;
  }
}
