package lakewright.history;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.model.Access;
import lakewright.model.Catalog;
import lakewright.model.Deployment;
import lakewright.model.ReaderResults;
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
import lakewright.spec.Specs;

/** The folders that datasets with PII have had. Their files stay, whatever becomes of the spec. */
public final class FormerFolders {
  private static final String PURGED =
      "List under purged_columns those that no file holds any more.";

  private final NavigableMap<String, List<Folder>> byLocation = new TreeMap<>();

  private record Folder(String dataset, String location, Set<String> piiColumns) {}

  FormerFolders(String environment, Records recorded) {
    for (RecordFile record : recorded.all(RecordKind.DATASETS)) {
      Set<String> pii = record.piiColumns();
      if (!pii.isEmpty()) {
        locations(record, environment)
            .forEach(location -> add(new Folder(record.name(), location, pii)));
      }
    }
  }

  /** Those of another environment that one's own lacks. */
  private FormerFolders(FormerFolders other, FormerFolders own) {
    other.byLocation.forEach(
        (location, folders) ->
            folders.stream()
                .filter(
                    folder -> !own.byLocation.getOrDefault(location, List.of()).contains(folder))
                .forEach(this::add));
  }

  /** Environments may use the same buckets. Takes the records as all of them have left them. */
  public static void checkAcross(
      List<Deployment> deployments, Specs specs, Records records, Diagnostics problems) {
    if (deployments.size() < 2 || !HistoryStage.canRun(problems)) {
      return;
    }
    List<FormerFolders> all =
        deployments.stream()
            .map(each -> new FormerFolders(each.environment().name(), records))
            .toList();
    for (int own = 0; own < all.size(); own++) {
      for (int other = 0; other < all.size(); other++) {
        if (other != own) {
          new FormerFolders(all.get(other), all.get(own))
              .checkReach(deployments.get(own), deployments.get(other), specs, problems);
        }
      }
    }
  }

  private void checkReach(Deployment visitor, Deployment owner, Specs specs, Diagnostics problems) {
    checkOpened(specs, visitor.access(), problems);
    for (Table table : visitor.catalog().withoutFed().inBuckets()) {
      Section spec = specs.entry(EntryKind.DATASETS, table.name()).orElseThrow();
      unclassified(table, spec, owner.catalog())
          .forEach(
              folder ->
                  problems.error(
                      "pii-exposed",
                      spec.at(DatasetSpec.LOCATION),
                      "\""
                          + spec.name()
                          + "\" would read the files of \""
                          + folder.dataset()
                          + "\" in "
                          + owner.environment().name()
                          + ", at "
                          + shown(folder),
                      "Give it like: "
                          + folder.dataset()
                          + ", or give each of these columns pii. "
                          + PURGED));
    }
  }

  private void add(Folder folder) {
    byLocation.computeIfAbsent(folder.location(), unused -> new ArrayList<>()).add(folder);
  }

  /** Those that hold the folder, then those that it is or holds. */
  private Stream<Folder> overlapping(String url) {
    Stream<List<Folder>> above =
        IntStream.range(1, url.length())
            .filter(end -> url.charAt(end - 1) == '/')
            .mapToObj(end -> byLocation.getOrDefault(url.substring(0, end), List.of()));
    return Stream.concat(above, byLocation.subMap(url, url + Character.MAX_VALUE).values().stream())
        .flatMap(List::stream);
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
  void checkOpened(Specs specs, Access access, Diagnostics problems) {
    for (ReaderResults results : access.readerResults()) {
      Position at = specs.entry(EntryKind.READERS, results.reader()).orElseThrow().at();
      checkOpened(results.folder(), results.shown(), Set.of(), at, problems);
    }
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
    overlapping(url.toString())
        .filter(folder -> !seen.contains(folder.dataset()))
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
    unclassified(table, spec, catalog)
        .forEach(
            folder ->
                problems.error(
                    "destructive-change",
                    spec.at(DatasetSpec.LOCATION),
                    "\""
                        + spec.name()
                        + "\" would read the files that \""
                        + folder.dataset()
                        + "\" left at "
                        + shown(folder),
                    "Continue that dataset with renamed_from, or give each of these columns pii. "
                        + PURGED));
  }

  /** The folders that the table reads, each with the PII columns of which it says nothing. */
  private Stream<Folder> unclassified(Table table, Section spec, Catalog ofFolders) {
    return overlapping(table.folder().orElseThrow().toString())
        .filter(folder -> !folder.dataset().equals(spec.name()) && !isShared(folder, ofFolders))
        .map(
            folder -> {
              Set<String> open = new TreeSet<>(folder.piiColumns());
              open.removeAll(accountedFor(table, spec));
              return new Folder(folder.dataset(), folder.location(), open);
            })
        .filter(folder -> !folder.piiColumns().isEmpty());
  }

  private static String shown(Folder folder) {
    return folder.location()
        + ", with no class for their PII: "
        + String.join(", ", folder.piiColumns());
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
