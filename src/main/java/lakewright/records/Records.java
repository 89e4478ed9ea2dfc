package lakewright.records;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.IoProblems;
import lakewright.diagnostic.Position;
import lakewright.naming.Names;
import lakewright.support.Cores;

/** Every record of a project. A run reads them, derives the next ones, and writes what differs. */
public final class Records {
  private static final String EXTENSION = ".json";

  private final Path folder;
  private final Map<Path, byte[]> onDisk;
  private final boolean complete;
  private final Map<RecordKind, SortedMap<String, RecordFile>> records =
      new EnumMap<>(RecordKind.class);

  private Records(Path folder, Map<Path, byte[]> onDisk, boolean complete) {
    this.folder = folder;
    this.onDisk = onDisk;
    this.complete = complete;
  }

  /** A record that cannot be read is reported, and leaves the records incomplete. */
  public static Records load(Path specs, Diagnostics problems) {
    Path folder = specs.resolve("records").normalize();
    Map<Path, byte[]> onDisk = new ConcurrentHashMap<>();
    List<Optional<RecordFile>> read = new ArrayList<>();
    for (RecordKind kind : RecordKind.values()) {
      Path ofKind = folder.resolve(Names.of(kind));
      List<String> files =
          List.of(Objects.requireNonNullElse(ofKind.toFile().list(), new String[0]));
      read.addAll(
          Cores.stream(files)
              .filter(file -> file.endsWith(EXTENSION) && !file.startsWith("."))
              .map(
                  file -> {
                    String name = file.substring(0, file.length() - EXTENSION.length());
                    Path path = ofKind.resolve(file);
                    Optional<byte[]> content = content(path, problems);
                    content.ifPresent(bytes -> onDisk.put(path, bytes));
                    return content.flatMap(
                        bytes -> RecordJson.read(kind, name, bytes, Position.of(path), problems));
                  })
              .toList());
    }
    return new Records(folder, onDisk, read.stream().allMatch(Optional::isPresent))
        .with(read.stream().flatMap(Optional::stream).toList());
  }

  public boolean isComplete() {
    return complete;
  }

  public Optional<RecordFile> find(RecordKind kind, String name) {
    return Optional.ofNullable(of(kind).get(name));
  }

  public RecordFile findOrEmpty(RecordKind kind, String name) {
    return find(kind, name).orElseGet(() -> RecordFile.empty(kind, name));
  }

  /** Sorted by name. */
  public List<RecordFile> all(RecordKind kind) {
    return List.copyOf(of(kind).values());
  }

  public List<RecordFile> all() {
    return records.values().stream().flatMap(ofKind -> ofKind.values().stream()).toList();
  }

  /** With these in place of those of the same names. A record that holds nothing is removed. */
  public Records with(List<RecordFile> newer) {
    Records next = new Records(folder, onDisk, complete);
    for (RecordKind kind : RecordKind.values()) {
      next.records.put(kind, new TreeMap<>(of(kind)));
    }
    for (RecordFile record : newer) {
      if (record.facts().isEmpty() && record.objects().isEmpty()) {
        next.of(record.kind()).remove(record.name());
      } else {
        next.of(record.kind()).put(record.name(), record);
      }
    }
    return next;
  }

  /** The other's records, to be written in place of these. */
  public Records replacedBy(Records other) {
    return new Records(folder, onDisk, other.complete).with(other.all());
  }

  /** What can be read of a record on disk: itself, or each side of its merge conflict. */
  public List<RecordFile> versions(RecordKind kind, String name) {
    return Stream.ofNullable(onDisk.get(path(kind, name)))
        .flatMap(content -> RecordJson.sides(content).stream())
        .flatMap(
            side ->
                RecordJson.read(kind, name, side, position(kind, name), new Diagnostics()).stream())
        .toList();
  }

  public Path path(RecordKind kind, String name) {
    return folder.resolve(Names.of(kind)).resolve(name + EXTENSION);
  }

  public Position position(RecordKind kind, String name) {
    return Position.of(path(kind, name));
  }

  /**
   * Makes the caller's note of a file that must change. Empty content means that there is no file.
   */
  public interface FileChange<C> {
    C of(Path file, Optional<byte[]> before, Optional<byte[]> after);
  }

  /** Removals come last, so that a run killed while renaming a record loses nothing. */
  public <C> List<C> changes(FileChange<C> change) {
    List<RecordFile> all = all();
    Map<Path, byte[]> gone = new HashMap<>(onDisk);
    all.forEach(record -> gone.remove(path(record.kind(), record.name())));
    List<C> changes =
        new ArrayList<>(
            Cores.stream(all).flatMap(record -> toWrite(record, change).stream()).toList());
    new TreeMap<>(gone)
        .forEach(
            (file, content) ->
                changes.add(change.of(file, Optional.of(content), Optional.empty())));
    return changes;
  }

  private <C> Optional<C> toWrite(RecordFile record, FileChange<C> change) {
    Path file = path(record.kind(), record.name());
    byte[] before = onDisk.get(file);
    byte[] after = RecordJson.write(record);
    return Arrays.equals(before, after)
        ? Optional.empty()
        : Optional.of(change.of(file, Optional.ofNullable(before), Optional.of(after)));
  }

  private static Optional<byte[]> content(Path file, Diagnostics problems) {
    try {
      return Optional.of(Files.readAllBytes(file));
    } catch (IOException failure) {
      problems.error(
          "unreadable-record",
          Position.of(file),
          "cannot read the record: " + IoProblems.cause(failure),
          "Correct its permissions, or restore it from version control.");
      return Optional.empty();
    }
  }

  private SortedMap<String, RecordFile> of(RecordKind kind) {
    return records.getOrDefault(kind, Collections.emptySortedMap());
  }
}
