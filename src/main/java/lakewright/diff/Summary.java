package lakewright.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import lakewright.diagnostic.Diagnostic;
import lakewright.diff.Findings.Topic;
import lakewright.model.Deployment;
import lakewright.render.Json;
import lakewright.render.Markdown;
import lakewright.render.Template;

/** One page of Markdown on what a change of specs does. */
public final class Summary {
  /** Keeps the page a page. What puts data at risk or shows PII is never cut. */
  private static final int MOST_ROWS = 40;

  private Summary() {}

  /**
   * Compares the deployments.
   *
   * @param renamed the new name of each renamed dataset, by its former one
   * @param refusals the destructive changes that the specs do not permit yet
   * @param filesChanged how many generated files differ, if that is known
   */
  public static String of(
      List<Deployment> before,
      List<Deployment> after,
      Map<String, String> renamed,
      List<Diagnostic> refusals,
      Optional<Integer> filesChanged) {
    Findings findings = new Findings();
    Function<Deployment, String> name = deployment -> deployment.environment().name();
    UnaryOperator<String> today = former -> renamed.getOrDefault(former, former);
    Findings.pair(
        before,
        after,
        name,
        name,
        (environment, former, now) -> {
          findings.enter(environment);
          if (now.isEmpty()) {
            findings.add(
                Topic.DATA_AT_RISK,
                "The environment is removed. Its data, roles and grants stay as they are, and nothing manages them.");
            return;
          }
          new TableChanges(findings, today).compare(former, now.get());
          new LoadChanges(findings, today).compare(former, now.get());
          AccessChanges.compare(former, now.get(), today, findings);
          ResourceChanges.compare(former, now.get(), findings);
        });
    List<Map<String, Object>> sections = new ArrayList<>();
    findings
        .all()
        .forEach(
            (topic, sentences) -> {
              int most =
                  topic == Topic.DATA_AT_RISK || topic == Topic.ACCESS_TO_PII
                      ? sentences.size()
                      : MOST_ROWS;
              List<String> rows =
                  sentences.entrySet().stream()
                      .limit(most)
                      .map(
                          row ->
                              "| "
                                  + Markdown.text(String.join(", ", row.getValue()))
                                  + " | "
                                  + row.getKey()
                                  + " |")
                      .toList();
              sections.add(
                  Json.start()
                      .with("heading", topic.heading)
                      .with("rows", rows)
                      .with("more", sentences.size() - rows.size())
                      .end());
            });
    return Template.named("report/diff.md")
        .with("sections", sections)
        .with("files", filesChanged)
        .with(
            "refusals",
            refusals.stream()
                .map(refusal -> Markdown.text(refusal.problem() + ". " + refusal.remedy()))
                .toList())
        .render();
  }
}
