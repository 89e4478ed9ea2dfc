package lakewright.plan.prerequisite;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import lakewright.model.Environment;

/** The commands and questions that the tasks of Lake Formation share. */
record LakeCommands(Environment environment) {

  /** In a list of permissions, as JMESPath. */
  static final String PRINCIPAL = "Principal.DataLakePrincipalIdentifier";

  String aws(String operation) {
    return Commands.aws(environment, operation);
  }

  /** Takes a shell word for the principal, and a resource that may use the variable. */
  List<String> grantEach(
      String variable,
      Collection<String> values,
      String principal,
      String permissions,
      String resource) {
    return Commands.forEach(
        variable,
        values,
        aws("lakeformation grant-permissions") + " --permissions " + permissions,
        "--principal DataLakePrincipalIdentifier=" + principal,
        "--resource \"" + resource + "\"");
  }

  /**
   * Grants or revokes ALL on databases and on tables, which are named as "database.table". A batch
   * takes twenty, and goes on past those that fail.
   */
  List<String> batches(String verb, String principal, Collection<String> names) {
    List<String> lines = new ArrayList<>(Commands.wrapped("echo", names, " |"));
    lines.add("  xargs -n 20 | while read -r names; do");
    lines.add(
        "  entries=$(echo \"$names\" | jq -R --arg to "
            + principal
            + " '[splits(\" \") | split(\".\") as [$db, $table] |");
    lines.add(
        "    {Id: ., Principal: {DataLakePrincipalIdentifier: $to}, Permissions: [\"ALL\"], Resource:");
    lines.add(
        "      (if $table then {Table: {DatabaseName: $db, Name: $table}} else {Database: {Name: $db}} end)}]')");
    lines.add(
        "  " + aws("lakeformation batch-" + verb + "-permissions") + " --entries \"$entries\" \\");
    lines.add("    --query 'Failures[].[RequestEntry.Id, Error.ErrorMessage]' --output text");
    lines.add("done");
    return lines;
  }

  /** The call replaces all the settings, so the command sends back what it read. */
  List<String> changeSettings(String jqOptions, String change) {
    return List.of(
        "settings=$(" + aws("lakeformation get-data-lake-settings") + " --output json |",
        "  jq -e " + jqOptions + "'.DataLakeSettings | " + change + "') &&",
        aws("lakeformation put-data-lake-settings") + " --data-lake-settings \"$settings\"");
  }

  static AdminTask.Question settings(String expression) {
    return new AdminTask.ApiCheck(
        List.of("lakeformation", "get-data-lake-settings"), Map.of(), expression);
  }

  static AdminTask.Question permissions(Map<String, Object> input, String expression) {
    return new AdminTask.ApiCheck(List.of("lakeformation", "list-permissions"), input, expression);
  }
}
