package lakewright.resolve.draft;

import java.util.List;
import java.util.Optional;
import lakewright.model.Prerequisite;
import lakewright.render.Json;
import lakewright.render.Markdown;

/** What an Athena workgroup must be like, as JMESPath over the reply of GetWorkGroup. */
public final class WorkgroupChecks {
  private static final String SETTINGS = "WorkGroup.Configuration.";

  public static final String RESULTS = SETTINGS + "ResultConfiguration";
  public static final String KEEPS_RESULTS = SETTINGS + "ManagedQueryResultsConfiguration.Enabled";
  public static final String ENFORCES_NO_FOLDER =
      "!(" + SETTINGS + "EnforceWorkGroupConfiguration && " + RESULTS + ".OutputLocation)";
  public static final String CALLER_CHOOSES = ENFORCES_NO_FOLDER + " && !(" + KEEPS_RESULTS + ")";

  private WorkgroupChecks() {}

  /** Takes the rest of a sentence that starts with the workgroup, and the same as an expression. */
  public static Prerequisite require(String id, String workgroup, String text, String expression) {
    return new Prerequisite(
        id,
        "The Athena workgroup " + Markdown.code(workgroup) + " " + text,
        List.of(),
        Optional.of(
            new Prerequisite.ApiCheck(
                List.of("athena", "get-work-group"),
                Json.object("WorkGroup", workgroup),
                expression)));
  }
}
