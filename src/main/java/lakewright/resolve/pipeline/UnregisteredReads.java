package lakewright.resolve.pipeline;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import lakewright.model.LakeTable;
import lakewright.model.View;
import lakewright.naming.Names;
import lakewright.resolve.draft.Draft;
import lakewright.spec.EntryKind;
import lakewright.spec.PipelineSpec;
import lakewright.spec.ReaderSpec;
import lakewright.spec.Section;
import lakewright.spec.Text;

/** Finds partitioned datasets that Redshift reads and no pipeline registers. */
final class UnregisteredReads {
  private UnregisteredReads() {}

  static void check(Draft draft) {
    Map<String, String> readBy = new TreeMap<>();
    for (View view : draft.views.values()) {
      view.sources().stream()
          .filter(View.Source::external)
          .forEach(
              source -> readBy.putIfAbsent(source.entry(), "the view \"" + view.name() + "\""));
    }
    for (Section reader : draft.entries(EntryKind.READERS)) {
      readInRedshift(draft, reader)
          .forEach(dataset -> readBy.putIfAbsent(dataset, "the reader \"" + reader.name() + "\""));
    }
    if (readBy.isEmpty()) {
      return;
    }
    // An insert registers the partitions that it writes.
    draft.backfills.values().forEach(backfill -> readBy.remove(backfill.into()));
    for (Section pipeline : draft.entries(EntryKind.PIPELINES)) {
      Text.values(pipeline.get(PipelineSpec.RUN)).forEach(readBy::remove);
    }
    readBy.forEach(
        (dataset, reader) -> {
          LakeTable table = draft.lakeTables.get(dataset);
          if (table != null && !table.partitioning().isEmpty()) {
            warn(draft, table, reader);
          }
        });
  }

  /** Readers resolve after pipelines, so this goes by their specs. */
  private static List<String> readInRedshift(Draft draft, Section reader) {
    if (draft.environment.warehouse().isEmpty()
        || (!reader.has(ReaderSpec.REDSHIFT_ROLE)
            && reader.get(ReaderSpec.REDSHIFT_USERS).isEmpty())) {
      return List.of();
    }
    List<String> names = Text.values(draft.values.texts(reader, ReaderSpec.READ));
    Set<String> named = new HashSet<>(names);
    Set<String> folded = names.stream().map(Names::fold).collect(Collectors.toSet());
    return draft.lakeTables.values().stream()
        .filter(table -> named.contains(table.name()) || folded.contains(table.database() + ".*"))
        .map(LakeTable::name)
        .toList();
  }

  private static void warn(Draft draft, LakeTable table, String reader) {
    draft.problems.warning(
        "partitions-never-registered",
        table.origin().at(),
        reader
            + " reads \""
            + table.name()
            + "\" through Redshift, which sees only registered partitions, and no pipeline of "
            + draft.environment.name()
            + " registers them",
        (draft.registrations.containsKey(table.name())
                ? "Add it"
                : "Give each partition key a range or its values, and add it")
            + " to a pipeline's run, unless whatever writes the files registers them.");
  }
}
