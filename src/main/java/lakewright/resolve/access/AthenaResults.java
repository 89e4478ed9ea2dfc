package lakewright.resolve.access;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import lakewright.diagnostic.Position;
import lakewright.model.Environment;
import lakewright.model.Prerequisite;
import lakewright.model.S3Url;
import lakewright.naming.Names;
import lakewright.render.Json;
import lakewright.render.Markdown;
import lakewright.resolve.draft.Draft;
import lakewright.resolve.iam.Entitlements;
import lakewright.spec.EnvironmentSpec.Athena;
import lakewright.spec.ReaderSpec;

/**
 * Lets readers run Athena. Nothing governs a query's results but the rights on their folder, which
 * GetQueryResults needs too, so each reader gets a folder of its own.
 */
final class AthenaResults {
  private static final Pattern WORKGROUP = Pattern.compile("[a-zA-Z0-9._-]{1,128}");
  private static final String SETTINGS = "WorkGroup.Configuration.";
  private static final String MANAGED = SETTINGS + "ManagedQueryResultsConfiguration.Enabled";
  private static final String CALLER_CHOOSES =
      "!("
          + SETTINGS
          + "EnforceWorkGroupConfiguration && "
          + SETTINGS
          + "ResultConfiguration.OutputLocation)";

  private final Draft draft;
  private final Folders folders;
  private final Map<String, Environment.Athena> places = new HashMap<>();

  private AthenaResults(Draft draft, Folders folders) {
    this.draft = draft;
    this.folders = folders;
  }

  /** Returns where each reader's queries run, by its name. */
  static Map<String, Environment.Athena> grant(Draft draft, List<Reader> readers, Folders folders) {
    AthenaResults athena = new AthenaResults(draft, folders);
    Map<String, List<Reader>> byWorkgroup = new TreeMap<>();
    for (Reader reader : readers) {
      if (reader.role().isPresent() && !reader.isShare()) {
        byWorkgroup
            .computeIfAbsent(athena.workgroup(reader), unused -> new ArrayList<>())
            .add(reader);
      }
    }
    byWorkgroup.forEach(athena::grant);
    return athena.places;
  }

  private void grant(String workgroup, List<Reader> readers) {
    boolean ours = workgroup.equals(draft.environment.athena().workgroup());
    if (!ours && readers.size() == 1) {
      grantAlone(workgroup, readers.get(0));
      return;
    }
    boolean used = false;
    for (Reader reader : readers) {
      Optional<S3Url> results = results(reader);
      if (results.isPresent()) {
        allow(reader, workgroup, results);
        used = true;
      } else {
        draft.problems.warning(
            "no-athena-results",
            reader.origin().at(),
            reader.name()
                + " gets no Athena workgroup in "
                + draft.environment.name()
                + ", because it has no folder for results",
            "Add athena.results to the environment or to the reader.");
      }
    }
    if (used) {
      require(
          workgroup,
          "lets each query choose its results folder, so that no reader gets another's results.",
          CALLER_CHOOSES + " && !(" + MANAGED + ")");
    }
  }

  /** A workgroup of its own may keep the results itself, or enforce the reader's folder. */
  private void grantAlone(String workgroup, Reader reader) {
    Optional<S3Url> results = results(reader);
    allow(reader, workgroup, results);
    String alone = "serves only " + Markdown.code(reader.name()) + ", and ";
    if (results.isEmpty()) {
      require(workgroup, alone + "keeps results in Athena's own storage.", MANAGED + " == `true`");
      return;
    }
    String folder = results.get().toString();
    String enforced = "join('', [" + SETTINGS + "ResultConfiguration.OutputLocation, '/'])";
    require(
        workgroup,
        alone + "enforces no results folder outside " + Markdown.code(folder) + ".",
        CALLER_CHOOSES + " || starts_with(" + enforced + ", " + Jmespath.literal(folder) + ")");
  }

  private void allow(Reader reader, String workgroup, Optional<S3Url> results) {
    Entitlements role = reader.role().orElseThrow().entitlements();
    Position at = reader.spec().orEmpty(ReaderSpec.ATHENA).at(Athena.RESULTS);
    results.ifPresent(
        folder -> {
          role.checkSpelling(folder, at);
          folders.claimResults(reader, folder, at);
        });
    role.rights().runAthena(workgroup, results);
    places.put(reader.name(), new Environment.Athena(workgroup, results, true));
  }

  private void require(String workgroup, String text, String expression) {
    draft.prerequisites.add(
        new Prerequisite(
            "workgroup-" + Names.fileName(workgroup),
            "The Athena workgroup " + Markdown.code(workgroup) + " " + text,
            List.of(),
            Optional.of(
                new Prerequisite.ApiCheck(
                    List.of("athena", "get-work-group"),
                    Json.object("WorkGroup", workgroup),
                    expression))));
  }

  private String workgroup(Reader reader) {
    return draft
        .values
        .text(reader.spec().orEmpty(ReaderSpec.ATHENA), Athena.WORKGROUP)
        .flatMap(
            text ->
                draft.values.matching(
                    text,
                    WORKGROUP,
                    "an Athena workgroup",
                    "up to 128 letters, digits, ., _ and -"))
        .orElse(draft.environment.athena().workgroup());
  }

  private Optional<S3Url> results(Reader reader) {
    return draft
        .values
        .text(reader.spec().orEmpty(ReaderSpec.ATHENA), Athena.RESULTS)
        .flatMap(draft.values::folder)
        .or(
            () ->
                draft
                    .environment
                    .athena()
                    .results()
                    .map(shared -> shared.below("readers/" + reader.key() + "/")));
  }
}
