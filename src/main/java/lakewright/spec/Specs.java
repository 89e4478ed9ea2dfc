package lakewright.spec;

import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import lakewright.diagnostic.Position;
import lakewright.naming.FilePaths;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the spec files say. Entries with mistakes are left out, but their names are
 * known.
 */
public final class Specs {
  private final Path folder;
  private final String shownFolder;
  private final Map<String, String> sources = new HashMap<>();
  private final Map<EntryKind, SortedMap<String, Section>> entries = new EnumMap<>(EntryKind.class);
  private final Map<EntryKind, SortedSet<String>> names = new EnumMap<>(EntryKind.class);
  private @Nullable Section project;
  private boolean complete = true;

  Specs(Path folder) {
    this.folder = folder;
    for (EntryKind kind : EntryKind.values()) {
      entries.put(kind, new TreeMap<>());
      names.put(kind, new TreeSet<>());
    }
    String shown = FilePaths.shown(folder);
    this.shownFolder = shown.isEmpty() || shown.equals(".") ? "" : shown + "/";
  }

  public Path folder() {
    return folder;
  }

  /** The version and name; empty when they are missing or wrong. */
  public Optional<Section> project() {
    return Optional.ofNullable(project);
  }

  /** The valid entries of a kind, sorted by name. */
  public Collection<Section> entries(EntryKind kind) {
    return entriesOf(kind).values();
  }

  public Optional<Section> entry(EntryKind kind, String name) {
    return Optional.ofNullable(entriesOf(kind).get(name));
  }

  /** Every declared name of a kind, so that a reference to a faulty entry is no second error. */
  public SortedSet<String> names(EntryKind kind) {
    return Objects.requireNonNull(names.get(kind));
  }

  /** False when a file could not be read, so that a name which seems unknown may be in it. */
  public boolean isComplete() {
    return complete;
  }

  /** Whether a mistake may have kept an entry of this kind out of {@link #entries}. */
  public boolean mayLack(EntryKind kind) {
    return !complete || names(kind).size() > entries(kind).size();
  }

  /** The text of each file, by the name that positions give it. */
  public Map<String, String> sources() {
    return sources;
  }

  /** The file or folder that a path in a spec means: it is relative to the file that names it. */
  public Path resolve(Text path) {
    return Path.of(path.at().file()).resolveSibling(path.value().replace('\\', '/')).normalize();
  }

  /** The spec file as generated files name it, whatever the working directory. */
  public String origin(Position at) {
    return at.file().substring(shownFolder.length());
  }

  SortedMap<String, Section> entriesOf(EntryKind kind) {
    return Objects.requireNonNull(entries.get(kind));
  }

  void setProject(Section project) {
    this.project = project;
  }

  void markIncomplete() {
    complete = false;
  }
}
