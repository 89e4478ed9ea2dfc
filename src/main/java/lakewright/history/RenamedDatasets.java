package lakewright.history;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lakewright.diagnostic.Diagnostics;
import lakewright.model.history.Timeline;
import lakewright.records.RecordFile;
import lakewright.records.RecordKind;
import lakewright.records.Records;
import lakewright.spec.EntryKind;
import lakewright.spec.EntrySpec;
import lakewright.spec.Section;
import lakewright.spec.Specs;
import lakewright.spec.Text;

/** Matches records to datasets. A rename is declared, never guessed. */
public final class RenamedDatasets {
  private RenamedDatasets() {}

  /** Moves the record of each renamed dataset, and reports those whose dataset has vanished. */
  public static Records match(Specs specs, Records recorded, Diagnostics problems) {
    Set<String> claimed = new HashSet<>();
    List<RecordFile> moved = new ArrayList<>();
    for (Section dataset : specs.entries(EntryKind.DATASETS)) {
      dataset
          .find(EntrySpec.RENAMED_FROM)
          .ifPresent(
              former ->
                  moved.addAll(rename(specs, recorded, dataset.name(), former, claimed, problems)));
    }
    Records records = recorded.with(moved);
    boolean allRead = specs.project().isPresent() && !specs.mayLack(EntryKind.DATASETS);
    for (RecordFile record : allRead ? records.all(RecordKind.DATASETS) : List.<RecordFile>of()) {
      String name = record.name();
      boolean inUse = record.timelines().anyMatch(timeline -> !timeline.isRetired());
      if (inUse
          && !claimed.contains(name)
          && !specs.names(EntryKind.DATASETS).contains(name)
          && !specs.names(EntryKind.RETIRED).contains(name)) {
        problems.error(
            "destructive-change",
            records.position(RecordKind.DATASETS, name),
            "dataset \"" + name + "\" has vanished from the specs",
            "If it has a new name, give that dataset renamed_from: "
                + name
                + ". If it is gone, write retired: {"
                + name
                + ": {}}, which keeps its data.");
      }
    }
    for (Section retired : specs.entries(EntryKind.RETIRED)) {
      if (records.find(RecordKind.DATASETS, retired.name()).isEmpty()) {
        problems.warning(
            "nothing-to-retire",
            retired.at(),
            "no dataset \"" + retired.name() + "\" is on record",
            "Correct the name, or remove the entry.");
      }
    }
    return records;
  }

  /** Returns the records that change; an empty one removes its file. */
  private static List<RecordFile> rename(
      Specs specs,
      Records records,
      String name,
      Text former,
      Set<String> claimed,
      Diagnostics problems) {
    Optional<RecordFile> own = records.find(RecordKind.DATASETS, name);
    Optional<RecordFile> old = records.find(RecordKind.DATASETS, former.value());
    boolean stillDeclared =
        specs.names(EntryKind.DATASETS).contains(former.value())
            || specs.names(EntryKind.RETIRED).contains(former.value());
    if (own.isPresent() && own.get().formerNames().contains(former.value())) {
      // Both records exist only after a run that was killed between writing one and removing the
      // other.
      if (old.isPresent() && !stillDeclared && sharesAnId(old.get(), own.get())) {
        return List.of(RecordFile.empty(RecordKind.DATASETS, former.value()));
      }
    } else if (stillDeclared
        || !claimed.add(former.value())
        || (own.isPresent() && old.isPresent())) {
      problems.error(
          "invalid-rename",
          former.at(),
          "\"" + name + "\" cannot take the place of \"" + former.value() + "\"",
          "The former name must have left the specs, only one dataset can take it, and the new name must have no record of its own.");
    } else if (old.isPresent()) {
      return List.of(
          RecordFile.empty(RecordKind.DATASETS, former.value()), old.get().renamedTo(name));
    }
    return List.of();
  }

  private static boolean sharesAnId(RecordFile one, RecordFile other) {
    Set<String> ids = one.timelines().map(Timeline::id).collect(Collectors.toSet());
    return other.timelines().map(Timeline::id).anyMatch(ids::contains);
  }
}
