package lakewright.diff;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import lakewright.diagnostic.Diagnostic;

/** One page of Markdown on what a change of specs does. */
public final class Summary {
  private Summary() {}

  /**
   * Compares two versions, environment by environment.
   *
   * @param base empty when the project is new
   * @param faults what {@link RecordCheck} has found
   * @param refusals the destructive changes that the specs do not permit yet
   */
  public static String of(
      Optional<Version> base, Version ours, List<Diagnostic> faults, List<Diagnostic> refusals) {
    Page page = new Page();
    Map<String, String> renamed =
        base.map(version -> Renames.environments(version, ours)).orElse(Map.of());
    Function<Comparison.Side, String> name = Comparison.Side::name;
    for (Pair<Comparison.Side> environment :
        Pair.match(
            Pair.byKey(
                base.map(Summary::sides).orElse(List.of()),
                name.andThen(former -> renamed.getOrDefault(former, former))),
            Pair.byKey(sides(ours), name))) {
      String key = environment.key();
      if (environment.after().isEmpty()) {
        page.add(
            key,
            new Finding(
                Topic.DATA_AT_RISK,
                Subject.NONE,
                "The environment is removed. Its data, roles and grants stay as they are, and nothing manages them."));
        continue;
      }
      if (environment.before().isEmpty()) {
        page.add(key, new Finding(Topic.RESOURCES, Subject.NONE, "The environment is new."));
      }
      Comparison comparison =
          new Comparison(
              environment.before(),
              environment.latest(),
              environment
                  .before()
                  .map(before -> Renames.datasets(before, environment.latest()))
                  .orElse(Map.of()));
      findings(comparison).forEach(finding -> page.add(key, finding));
      ViewQueries.changed(comparison).forEach(listing -> page.addQuery(key, listing));
      if (refusals.isEmpty()) {
        RecordedChanges.migrations(comparison).forEach(listing -> page.addMigration(key, listing));
      }
    }
    return page.render(faults, refusals, ours.files().map(unused -> differingFiles(base, ours)));
  }

  /** For a base whose specs have errors, where only its records can be compared. */
  public static String of(List<Diagnostic> faults) {
    return new Page().render(faults, List.of(), Optional.empty());
  }

  /** Sorted. One environment is rendered at a time, as all of them would fill the memory. */
  private static List<String> differingFiles(Optional<Version> base, Version ours) {
    Set<String> differing = new TreeSet<>();
    for (Pair<Comparison.Side> environment :
        Pair.match(
            base.map(Summary::sides).orElse(List.of()), sides(ours), Comparison.Side::name)) {
      Map<String, ByteBuffer> before = files(environment.before());
      Map<String, ByteBuffer> after = files(environment.after());
      Stream.concat(before.keySet().stream(), after.keySet().stream())
          .filter(path -> !Objects.equals(before.get(path), after.get(path)))
          .forEach(differing::add);
    }
    return List.copyOf(differing);
  }

  private static Map<String, ByteBuffer> files(Optional<Comparison.Side> environment) {
    return environment
        .flatMap(side -> side.version().files().map(render -> render.apply(side.deployment())))
        .orElse(Map.of());
  }

  private static List<Comparison.Side> sides(Version version) {
    return version.deployments().stream().map(each -> new Comparison.Side(version, each)).toList();
  }

  /**
   * The line that knows most about a change comes first, and later ones leave out what it tells.
   */
  private static List<Finding> findings(Comparison comparison) {
    List<Finding> findings = new ArrayList<>(RecordedChanges.find(comparison));
    findings.addAll(DatasetChanges.find(comparison, Finding.toldBy(findings)));
    findings.addAll(AccessChanges.find(comparison));
    findings.addAll(PrincipalChanges.find(comparison));
    findings.addAll(WriterChanges.find(comparison));
    findings.addAll(SchedulerChanges.find(comparison));
    findings.addAll(ResourceChanges.find(comparison));
    findings.addAll(FullReads.find(comparison));
    findings.addAll(SettingChanges.find(comparison, Finding.toldBy(findings)));
    return findings;
  }
}
