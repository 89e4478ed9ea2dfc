package lakewright.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import lakewright.model.Database;
import lakewright.model.Deployment;
import lakewright.model.ExternalSchema;
import lakewright.model.Role;
import lakewright.model.TableBucket;
import lakewright.render.Markdown;
import lakewright.spec.EntrySpec;
import lakewright.spec.ProjectSpec;

/**
 * Lists what follows from the specs without being an entry of them: databases, schemas and roles.
 */
final class ResourceChanges {
  private final Comparison comparison;
  private final List<Finding> findings = new ArrayList<>();

  private ResourceChanges(Comparison comparison) {
    this.comparison = comparison;
  }

  static List<Finding> find(Comparison comparison) {
    ResourceChanges changes = new ResourceChanges(comparison);
    changes.renamed(
        Subject.PROJECT,
        side -> side.version().specs().project().orElseThrow().get(ProjectSpec.NAME).value());
    changes.renamed(Subject.ENVIRONMENT, Comparison.Side::name);
    String forgotten = "no longer used, and left as it is.";
    changes.list("Database", each -> each.catalog().databases(), Database::name, forgotten);
    changes.list(
        "Table bucket", each -> each.catalog().tableBuckets(), TableBucket::name, forgotten);
    changes.list(
        "External schema",
        each -> each.access().externalSchemas(),
        ExternalSchema::name,
        "removed.");
    for (Pair<Role> role :
        changes.list("Role", each -> each.access().roles(), Role::key, "removed.")) {
      if (role.isOnBothSides()
          && !role.before().map(Role::policies).equals(role.after().map(Role::policies))) {
        changes.add("Role", role.key(), "other permissions.");
      }
    }
    return changes.findings;
  }

  private void renamed(Subject subject, Function<Comparison.Side, String> name) {
    String now = name.apply(comparison.ours());
    String former = comparison.base().map(name).orElse(now);
    if (!former.equals(now)) {
      String text =
          "renamed from "
              + Markdown.code(former)
              + " to "
              + Markdown.code(now)
              + ". The roles and pipelines that Terraform creates get new names.";
      findings.add(
          new Finding(Topic.RESOURCES, subject, text)
              .telling(ProjectSpec.NAME.name())
              .telling(EntrySpec.RENAMED_FROM.name()));
    }
  }

  private <T> List<Pair<T>> list(
      String noun, Function<Deployment, List<T>> all, Function<T, String> name, String gone) {
    List<Pair<T>> pairs = comparison.match(all, name);
    pairs.stream()
        .filter(pair -> !pair.isOnBothSides())
        .forEach(pair -> add(noun, pair.key(), pair.before().isEmpty() ? "new." : gone));
    return pairs;
  }

  private void add(String noun, String name, String text) {
    findings.add(new Finding(Topic.RESOURCES, new Subject(noun, name), text));
  }
}
