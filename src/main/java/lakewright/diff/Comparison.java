package lakewright.diff;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import lakewright.diagnostic.Diagnostics;
import lakewright.model.Column;
import lakewright.model.Deployment;
import lakewright.model.Environment;
import lakewright.model.Table;
import lakewright.naming.Names;
import lakewright.render.Markdown;
import lakewright.spec.EntryKind;
import lakewright.spec.EntrySpec;
import lakewright.spec.Section;
import lakewright.spec.Variables;

/**
 * One environment in the base, unless it is new, and in our version.
 *
 * @param renamed the new name of each renamed dataset, by the name that the base gives it
 */
record Comparison(Optional<Side> base, Side ours, Map<String, String> renamed) {

  private static final int MOST_NAMED = 20;

  /** One version of the environment. */
  record Side(Version version, Deployment deployment) {
    String name() {
      return deployment.environment().name();
    }

    Section spec() {
      return version.specs().entry(EntryKind.ENVIRONMENTS, name()).orElseThrow();
    }

    /** Those that apply here. */
    List<Section> entries(EntryKind kind) {
      return version.specs().entries(kind).stream()
          .filter(entry -> EntrySpec.appliesTo(entry, name()))
          .toList();
    }

    Variables variables() {
      Environment environment = deployment.environment();
      // The build has already reported any mistake in them.
      return new Variables(
          spec(),
          environment.account(),
          environment.region(),
          environment.partition(),
          new Diagnostics());
    }
  }

  <T> List<T> before(Function<Deployment, List<T>> part) {
    return base.map(Side::deployment).map(part).orElse(List.of());
  }

  <T> List<T> after(Function<Deployment, List<T>> part) {
    return part.apply(ours.deployment());
  }

  <T> List<Pair<T>> match(Function<Deployment, List<T>> part, Function<T, String> key) {
    return Pair.match(before(part), after(part), key);
  }

  /** What we call the entry that has this name in the base. */
  String nameToday(String name) {
    return renamed.getOrDefault(name, name);
  }

  /** By our names. */
  List<Pair<Table>> datasets() {
    Function<Deployment, List<Table>> all = deployment -> deployment.catalog().datasets();
    return Pair.match(
        Pair.byKey(before(all), table -> nameToday(table.name())),
        Pair.byKey(after(all), Table::name));
  }

  /** The columns by name, or else how many they are. */
  static String named(List<String> columns) {
    return columns.size() > MOST_NAMED ? columns.size() + " columns" : Markdown.codes(columns);
  }

  static List<String> columnNames(Table table) {
    return table.allColumns().stream().map(Column::catalogName).toList();
  }

  /** The new name of each renamed column of a dataset, by the name that the base gives it. */
  static Map<String, String> renamedColumns(Pair<Table> dataset) {
    Set<String> known =
        new HashSet<>(dataset.before().map(Comparison::columnNames).orElse(List.of()));
    Map<String, String> renamed = new HashMap<>();
    for (Column column : dataset.latest().allColumns()) {
      if (!known.contains(column.catalogName())
          && known.contains(Names.fold(column.formerName()))) {
        renamed.put(Names.fold(column.formerName()), column.catalogName());
      }
    }
    return renamed;
  }
}
