package lakewright.diff;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lakewright.model.history.History;
import lakewright.records.RecordFile;
import lakewright.records.RecordKind;
import lakewright.spec.EntryKind;
import lakewright.spec.EntrySpec;
import lakewright.spec.Section;

/** Finds what we call the datasets and environments of the base. */
final class Renames {
  private Renames() {}

  /** The new name of each renamed environment, by its name in the base. */
  static Map<String, String> environments(Version base, Version ours) {
    Map<String, String> renamed = declared(EntryKind.ENVIRONMENTS, base, ours);
    Set<String> inBase = base.specs().names(EntryKind.ENVIRONMENTS);
    // The record still knows once renamed_from has been removed again.
    for (RecordFile record : ours.next().all(RecordKind.ENVIRONMENTS)) {
      if (!inBase.contains(record.name())) {
        record.formerNames().stream()
            .filter(inBase::contains)
            .reduce((earlier, later) -> later)
            .ifPresent(former -> renamed.putIfAbsent(former, record.name()));
      }
    }
    return renamed;
  }

  /**
   * The new name of each renamed dataset, by its name in the base. Its tables keep their ids, also
   * once renamed_from has been removed again, or another dataset has taken the former name.
   */
  static Map<String, String> datasets(Comparison.Side base, Comparison.Side ours) {
    Map<String, String> renamed = declared(EntryKind.DATASETS, base.version(), ours.version());
    Pair.match(tables(base), tables(ours), entry -> entry.timeline().identity()).stream()
        .filter(Pair::isOnBothSides)
        .forEach(
            table ->
                renamed.putIfAbsent(
                    table.before().orElseThrow().origin().name(), table.latest().origin().name()));
    return renamed;
  }

  private static List<History.Entry> tables(Comparison.Side side) {
    return side.deployment().history().entries().stream()
        .filter(entry -> RecordedChanges.TABLES.contains(entry.timeline().kind()))
        .toList();
  }

  private static Map<String, String> declared(EntryKind kind, Version base, Version ours) {
    Map<String, String> renamed = new HashMap<>();
    for (Section entry : ours.specs().entries(kind)) {
      entry
          .find(EntrySpec.RENAMED_FROM)
          .filter(former -> !base.specs().names(kind).contains(entry.name()))
          .ifPresent(former -> renamed.put(former.value(), entry.name()));
    }
    return renamed;
  }
}
