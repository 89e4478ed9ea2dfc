package lakewright.diff;

import static lakewright.render.Markdown.code;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lakewright.diff.Finding.Told;
import lakewright.spec.BackfillSpec;
import lakewright.spec.DatasetSpec;
import lakewright.spec.EntryKind;
import lakewright.spec.EntrySpec;
import lakewright.spec.EnvironmentSpec;
import lakewright.spec.Key;
import lakewright.spec.PipelineSpec;
import lakewright.spec.ProjectSpec;
import lakewright.spec.ReaderSpec;
import lakewright.spec.Section;
import lakewright.spec.Setting;
import lakewright.spec.Shape;
import lakewright.spec.Variables;

/** Gives a line to each changed setting that no other line has explained. */
final class SettingChanges {
  private static final Set<Key<?>> NAMING_ENTRIES =
      Set.of(
          DatasetSpec.LIKE,
          BackfillSpec.FROM,
          BackfillSpec.INTO,
          ReaderSpec.READ,
          ReaderSpec.EXCEPT,
          PipelineSpec.RUN);

  /** Removing one of these after use puts nothing at risk. */
  private static final Set<Key<?>> PERMISSIONS =
      Set.of(DatasetSpec.DROP_ROWS, DatasetSpec.FORGET_DELETES);

  private final Comparison comparison;
  private final Set<Told> told;
  private final Optional<Variables> baseVariables;
  private final Variables ourVariables;
  private final boolean hasWarehouse;
  private final List<Finding> findings = new ArrayList<>();

  private SettingChanges(Comparison comparison, Set<Told> told) {
    this.comparison = comparison;
    this.told = new HashSet<>(told);
    this.baseVariables = comparison.base().map(Comparison.Side::variables);
    this.ourVariables = comparison.ours().variables();
    this.hasWarehouse = comparison.ours().deployment().environment().warehouse().isPresent();
  }

  static List<Finding> find(Comparison comparison, Set<Told> told) {
    SettingChanges changes = new SettingChanges(comparison, told);
    Comparison.Side ours = comparison.ours();
    comparison
        .base()
        .ifPresent(
            base -> {
              changes.compare(
                  Subject.PROJECT,
                  ProjectSpec.SHAPE,
                  new Pair<>(
                      "", base.version().specs().project(), ours.version().specs().project()));
              changes.compare(
                  Subject.ENVIRONMENT,
                  EnvironmentSpec.SHAPE,
                  new Pair<>("", Optional.of(base.spec()), Optional.of(ours.spec())));
            });
    EnumSet.complementOf(EnumSet.of(EntryKind.ENVIRONMENTS)).forEach(changes::compareAll);
    return changes.findings;
  }

  private void compareAll(EntryKind kind) {
    if (kind == EntryKind.VIEWS && !hasWarehouse) {
      return;
    }
    Map<String, Section> before =
        Pair.byKey(
            comparison.base().map(base -> base.entries(kind)).orElse(List.of()),
            entry ->
                kind == EntryKind.DATASETS ? comparison.nameToday(entry.name()) : entry.name());
    for (Pair<Section> entry :
        Pair.match(before, Pair.byKey(comparison.ours().entries(kind), Section::name))) {
      // The dataset's own line says that it is removed, in the environments that had it.
      boolean isBeingRetired =
          kind == EntryKind.RETIRED
              && comparison
                  .base()
                  .flatMap(base -> base.version().specs().entry(EntryKind.DATASETS, entry.key()))
                  .isPresent();
      if (!isBeingRetired) {
        compare(Subject.of(kind, entry.key()), kind.shape(), entry);
      }
    }
  }

  private void compare(Subject subject, Shape shape, Pair<Section> entry) {
    if (isTold(subject, List.of())) {
      return;
    }
    Map<List<String>, Setting> after = settings(shape, entry.after(), Optional.of(ourVariables));
    if (entry.isOnBothSides()) {
      Map<List<String>, Setting> before =
          followingRenames(settings(shape, entry.before(), baseVariables), after);
      if (!before.equals(after)) {
        compare(subject, before, after);
      }
      return;
    }
    boolean isPrincipal =
        shape.equals(EntryKind.READERS.shape()) || shape.equals(EntryKind.WRITERS.shape());
    findings.add(
        new Finding(
            isPrincipal ? Topic.ACCESS : Topic.RESOURCES,
            subject,
            entry.after().isEmpty()
                ? "removed."
                : "new" + listed(subject, List.of(), after) + "."));
  }

  private void compare(
      Subject subject, Map<List<String>, Setting> before, Map<List<String>, Setting> after) {
    Map<List<String>, Setting> all = new LinkedHashMap<>(after);
    before.forEach(all::putIfAbsent);
    all.forEach(
        (path, setting) -> {
          if (isTold(subject, path) || setting.form() == Setting.Form.SECTION) {
            return;
          }
          if (setting.form() != Setting.Form.SWITCH) {
            new SettingChange(
                    before.getOrDefault(path, setting.atDefault()),
                    after.getOrDefault(path, setting.atDefault()))
                .describe(value -> isTold(subject, path, value))
                .ifPresent(
                    text ->
                        findings.add(
                            new Finding(
                                !after.containsKey(path) && PERMISSIONS.contains(setting.key())
                                    ? Topic.OTHER
                                    : Topic.of(setting.bearing()),
                                subject,
                                text)));
          } else if (before.containsKey(path) != after.containsKey(path)) {
            String what =
                after.containsKey(path)
                    ? " is added" + listed(subject, path, after)
                    : " is removed";
            findings.add(
                new Finding(
                    Topic.of(setting.bearing()),
                    subject,
                    code(String.join(".", path)) + what + "."));
            told.add(Told.setting(subject, path));
          }
        });
  }

  /** By path. Which environments an entry is in shows as its coming and going. */
  private Map<List<String>, Setting> settings(
      Shape shape, Optional<Section> entry, Optional<Variables> variables) {
    Map<List<String>, Setting> byPath = new LinkedHashMap<>();
    for (Setting setting :
        entry.map(given -> Setting.of(shape, given, variables.orElseThrow())).orElse(List.of())) {
      boolean skipped =
          !hasWarehouse
              && shape.equals(DatasetSpec.SHAPE)
              && setting.path().get(0).equals(DatasetSpec.REDSHIFT.name());
      if (!skipped && !setting.key().equals(EntrySpec.ENVIRONMENTS)) {
        byPath.put(setting.path(), setting);
      }
    }
    return byPath;
  }

  /** The base's settings as they would read with our names for datasets and columns. */
  private Map<List<String>, Setting> followingRenames(
      Map<List<String>, Setting> before, Map<List<String>, Setting> after) {
    Map<List<String>, List<String>> moves = new HashMap<>();
    for (Setting setting : after.values()) {
      List<String> part = parent(setting.path());
      if (setting.key().equals(EntrySpec.RENAMED_FROM)
          && !part.isEmpty()
          && !before.containsKey(setting.path())) {
        List<String> former = joined(parent(part), setting.values());
        if (!after.containsKey(former) && !before.containsKey(part)) {
          moves.put(former, part);
        }
      }
    }
    Map<List<String>, Setting> moved = new LinkedHashMap<>();
    before.forEach(
        (path, setting) -> {
          List<String> part = moves.getOrDefault(parent(path), parent(path));
          moved.put(
              joined(part, path.subList(part.size(), path.size())), withNamesOfToday(setting));
        });
    return moved;
  }

  private Setting withNamesOfToday(Setting setting) {
    if (!NAMING_ENTRIES.contains(setting.key())) {
      return setting;
    }
    List<Setting.Item> items =
        setting.values().stream()
            .map(comparison::nameToday)
            .map(name -> new Setting.Item(name, name))
            .toList();
    return new Setting(
        setting.path(), setting.key(), setting.form(), items, setting.bearing(), setting.secret());
  }

  /** What a new entry or section says, as far as it is not told yet. */
  private String listed(
      Subject subject, List<String> section, Map<List<String>, Setting> settings) {
    List<String> parts = new ArrayList<>();
    settings.forEach(
        (path, setting) -> {
          if (path.size() > section.size()
              && path.subList(0, section.size()).equals(section)
              && !isTold(subject, path)) {
            new SettingChange(setting.atDefault(), setting)
                .brief(section.size(), value -> isTold(subject, path, value))
                .ifPresent(parts::add);
          }
        });
    return parts.isEmpty() ? "" : ", with " + String.join(", ", parts);
  }

  private boolean isTold(Subject subject, List<String> path) {
    return IntStream.rangeClosed(0, path.size())
        .anyMatch(length -> told.contains(Told.setting(subject, path.subList(0, length))));
  }

  private boolean isTold(Subject subject, List<String> path, String value) {
    return told.contains(Told.setting(subject, path).only(value));
  }

  private static List<String> parent(List<String> path) {
    return path.subList(0, path.size() - 1);
  }

  private static List<String> joined(List<String> start, List<String> rest) {
    return Stream.concat(start.stream(), rest.stream()).toList();
  }
}
