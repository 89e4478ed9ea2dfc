package lakewright.plan.prerequisite;

import static lakewright.model.LakeGrant.EVERYONE;
import static lakewright.plan.prerequisite.LakeCommands.PRINCIPAL;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import lakewright.model.Environment;
import lakewright.model.LakeGrant;
import lakewright.model.Prerequisites;
import lakewright.plan.prerequisite.AdminTask.Check;
import lakewright.plan.prerequisite.AdminTask.When;
import lakewright.plan.prerequisite.AdminTask.Who;
import lakewright.render.Json;
import lakewright.render.Markdown;

/**
 * Asks that IAMAllowedPrincipals lose what it has by default. Until then a grant on some columns
 * yields them all, and a grant to another account is refused.
 */
final class LakeDefaultsTasks {
  private static final String SETTING = "\"Use only IAM access control\" is off ";
  private static final String FOR_TABLES = "CreateTableDefaultPermissions";
  private static final String FOR_DATABASES = "CreateDatabaseDefaultPermissions";

  private final LakeCommands commands;
  private final List<AdminTask> tasks = new ArrayList<>();

  private LakeDefaultsTasks(Environment environment) {
    this.commands = new LakeCommands(environment);
  }

  /** Takes the databases that Terraform does not create, and whether the account is new. */
  static List<AdminTask> of(
      Environment environment,
      Prerequisites.LakeFormation needs,
      List<String> existing,
      boolean bootstraps) {
    Set<String> databases = new TreeSet<>();
    needs.toClose().forEach(grant -> databases.add(grant.database().name()));
    LakeDefaultsTasks writer = new LakeDefaultsTasks(environment);
    List<String> ofOthers = existing.stream().filter(databases::contains).toList();
    if (bootstraps || ofOthers.size() < databases.size()) {
      writer.ofAccount();
    }
    writer.ofDatabases(ofOthers);
    // A database that Terraform creates is closed from the start.
    writer.revoke(
        needs.shared().stream()
            .filter(Prerequisites.Shared::existing)
            .map(each -> each.database().name())
            .toList(),
        needs.toClose().stream().map(LakeGrant::tableName).toList());
    return writer.tasks;
  }

  private void ofAccount() {
    tasks.add(
        task(SETTING
                + "for new databases and tables, whoever creates them in this region. While it is on, a grant on some columns yields them all.")
            .byShell(
                commands.changeSettings(
                    "", "." + FOR_DATABASES + " = [] | ." + FOR_TABLES + " = []"))
            .checked(
                "lake-defaults",
                LakeCommands.settings(
                    "DataLakeSettings | !" + FOR_DATABASES + " && !" + FOR_TABLES)));
  }

  private void ofDatabases(List<String> names) {
    if (names.isEmpty()) {
      return;
    }
    String named = " --name \"$database\"";
    tasks.add(
        task(SETTING
                + "for new tables in the existing databases that have column grants or shares. The command needs `ALTER` on them, and keeps their other settings.")
            .byShell(
                Commands.forEach(
                    "database",
                    names,
                    "input=$(" + commands.aws("glue get-database") + named + " --output json |",
                    "jq -e '.Database | del(.CatalogId, .CreateTime) | ."
                        + FOR_TABLES
                        + " = []') &&",
                    commands.aws("glue update-database") + named + " --database-input \"$input\""))
            .checked(names.stream().map(LakeDefaultsTasks::closesNewTables).toList()));
  }

  private static Check closesNewTables(String database) {
    return new Check(
        Check.idFor("lake-defaults", database),
        SETTING + "for new tables in " + Markdown.code(database) + ".",
        new AdminTask.ApiCheck(
            List.of("glue", "get-database"),
            Json.object("Name", database),
            "!(Database." + FOR_TABLES + ")"));
  }

  private void revoke(List<String> databases, List<String> tables) {
    List<String> names = Stream.concat(databases.stream(), tables.stream()).toList();
    if (names.isEmpty()) {
      return;
    }
    List<Check> checks = new ArrayList<>();
    if (!databases.isEmpty()) {
      checks.add(closed("databases", "DATABASE", "Database.Name", databases));
    }
    if (!tables.isEmpty()) {
      String name = "Table | [].join('.', [DatabaseName, Name || '*'])";
      checks.add(closed("tables", "TABLE", name, tables));
    }
    tasks.add(
        task("`IAMAllowedPrincipals` holds nothing on what has column grants or is shared. Revoking it cuts off whoever reads there by IAM alone."
                + " The command lists what needs no revoke, such as a table that does not exist yet.")
            .byShell(commands.batches("revoke", EVERYONE, names))
            .checked(checks));
  }

  /** One list of the account's grants serves for all. The faults are the names that are open. */
  private static Check closed(
      String plural, String type, String nameOfResource, List<String> names) {
    return new Check(
        "governed-" + plural,
        "`IAMAllowedPrincipals` holds nothing on the "
            + plural
            + " that have column grants or are shared.",
        LakeCommands.permissions(
            Json.object("ResourceType", type),
            "(PrincipalResourcePermissions || `[]`)[?%s == '%s'].Resource.%s | [?contains(%s, @)]"
                .formatted(PRINCIPAL, EVERYONE, nameOfResource, Jmespath.literal(names))));
  }

  private static AdminTask task(String text) {
    return AdminTask.of(When.BEFORE_TERRAFORM, Who.LAKE, text);
  }
}
