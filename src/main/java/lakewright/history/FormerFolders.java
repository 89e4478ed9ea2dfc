package lakewright.history;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.environment.Scope;
import lakewright.model.Access;
import lakewright.model.Catalog;
import lakewright.model.ReaderAccess;
import lakewright.model.S3Url;
import lakewright.model.Table;
import lakewright.model.Writer;
import lakewright.model.history.ObjectKind;
import lakewright.model.history.State;
import lakewright.naming.Names;
import lakewright.records.RecordFile;
import lakewright.records.RecordKind;
import lakewright.records.Records;
import lakewright.spec.ColumnSpec;
import lakewright.spec.DatasetSpec;
import lakewright.spec.EntryKind;
import lakewright.spec.Section;

/** The folders that datasets with PII have had. Their files stay, whatever becomes of the spec. */
final class FormerFolders {
  private final List<Folder> folders = new ArrayList<>();

  private record Folder(String dataset, String location, Set<String> piiColumns) {}

  FormerFolders(String environment, Records recorded) {
    for (RecordFile record : recorded.all(RecordKind.DATASETS)) {
      Set<String> pii = record.piiColumns();
      if (!pii.isEmpty()) {
        locations(record, environment)
            .forEach(location -> folders.add(new Folder(record.name(), location, pii)));
      }
    }
  }

  /** Dropping an Iceberg table deletes its files, which dropping a Glue table does not. */
  private static Stream<String> locations(RecordFile record, String environment) {
    return Stream.concat(
            record.all(environment, ObjectKind.GLUE_TABLE).stream()
                .flatMap(table -> table.timeline().states().stream())
                .map(State.GlueTable::location),
            record.inIceberg(environment).stream()
                .filter(table -> !table.timeline().isDropped())
                .flatMap(table -> table.state().folder().stream())
                .map(S3Url::toString))
        .distinct();
  }

  /** Refuses a writer's or a reader's own folder that would let it read such files. */
  void checkOpened(Scope scope, Access access) {
    Diagnostics problems = scope.problems();
    ReaderAccess.resultsByReader(access.readers())
        .forEach(
            (reader, url) ->
                checkOpened(
                    url,
                    "the results of " + reader,
                    Set.of(),
                    scope.specs().entry(EntryKind.READERS, reader).orElseThrow().at(),
                    problems));
    for (Writer writer : access.writers()) {
      Set<String> written =
          writer.targets().stream().map(Writer.Target::entry).collect(Collectors.toSet());
      for (S3Url url : writer.reads() ? writer.folders() : List.<S3Url>of()) {
        checkOpened(url, "the writer " + writer.name(), written, writer.origin().at(), problems);
      }
    }
  }

  private void checkOpened(
      S3Url url, String holder, Set<String> seen, Position at, Diagnostics problems) {
    folders.stream()
        .filter(folder -> !seen.contains(folder.dataset()))
        .filter(folder -> overlap(folder.location(), url.toString()))
        .findFirst()
        .ifPresent(
            folder ->
                problems.error(
                    "overlapping-locations",
                    at,
                    url
                        + " of "
                        + holder
                        + " overlaps "
                        + folder.location()
                        + ", where \""
                        + folder.dataset()
                        + "\" has left PII",
                    "Choose another folder. Once a retired dataset's tables and files are gone, delete its record."));
  }

  /** Refuses a table that newly reads such files and says nothing of their PII columns. */
  void checkNewLocation(Table table, Section spec, Catalog catalog, Diagnostics problems) {
    String location = table.folder().orElseThrow().toString();
    for (Folder folder : folders) {
      if (folder.dataset().equals(spec.name())
          || !overlap(folder.location(), location)
          || isShared(folder, catalog)) {
        continue;
      }
      Set<String> open = new TreeSet<>(folder.piiColumns());
      open.removeAll(accountedFor(table, spec));
      if (!open.isEmpty()) {
        problems.error(
            "destructive-change",
            spec.at(DatasetSpec.LOCATION),
            "\""
                + spec.name()
                + "\" would read the files that \""
                + folder.dataset()
                + "\" left at "
                + folder.location()
                + ", with no class for their PII: "
                + String.join(", ", open),
            "Continue that dataset with renamed_from, or give each of these columns pii. List under purged_columns those that no file holds any more.");
      }
    }
  }

  /** Its dataset still has its own part of it, from which the catalog keeps other tables. */
  private static boolean isShared(Folder folder, Catalog catalog) {
    return catalog.lakeTables().find(folder.dataset()).stream()
        .flatMap(table -> table.folders().stream())
        .anyMatch(
            own -> !own.below().isEmpty() && own.folder().toString().equals(folder.location()));
  }

  static boolean overlap(String folder, String other) {
    return folder.startsWith(other) || other.startsWith(folder);
  }

  private static Set<String> accountedFor(Table table, Section spec) {
    Set<String> columns = new HashSet<>();
    table.allColumns().stream()
        .filter(column -> !column.pii().isEmpty())
        .forEach(column -> columns.add(column.catalogName()));
    spec.get(DatasetSpec.COLUMNS).values().stream()
        .filter(column -> column.has(ColumnSpec.PII))
        .forEach(column -> columns.add(Names.fold(column.name())));
    spec.get(DatasetSpec.PURGED_COLUMNS).forEach(column -> columns.add(Names.fold(column.value())));
    return columns;
  }
}
