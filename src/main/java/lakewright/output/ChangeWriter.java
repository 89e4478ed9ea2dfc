package lakewright.output;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes changes in order. Each file is replaced whole, and a failure undoes them all. */
public final class ChangeWriter {
  private final Deque<Change> done = new ArrayDeque<>();
  private final Set<Path> folders = new HashSet<>();
  private final Set<Path> moved = new HashSet<>();
  private final Deque<Path> createdFolders = new ArrayDeque<>();

  private ChangeWriter() {}

  public static void write(List<Change> changes) {
    ChangeWriter writer = new ChangeWriter();
    CaseRenames renames = new CaseRenames(changes);
    for (Change change : changes) {
      try {
        writer.make(change, renames.removalOfOldName(change.file()).orElse(null));
      } catch (IOException failure) {
        writer.undo(failure);
        throw new OutputException(change.file(), failure);
      }
    }
    for (Change change : changes) {
      if (change.after().isEmpty()) {
        removeEmptyFolders(change.file());
      }
    }
  }

  /** A renamed file is moved: where case is ignored, removing its old name would remove it. */
  private void make(Change change, @Nullable Change removal) throws IOException {
    if (change.after().isPresent()
        && removal != null
        && Files.exists(removal.file())
        && moved.add(removal.file())) {
      createFolder(change.file().getParent());
      Files.move(removal.file(), change.file(), StandardCopyOption.ATOMIC_MOVE);
      done.push(removal);
      done.push(change);
      set(change.file(), change.after());
    } else if (!moved.contains(change.file())) {
      set(change.file(), change.after());
      done.push(change);
    }
  }

  private void set(Path file, Optional<byte[]> content) throws IOException {
    if (content.isEmpty()) {
      Files.deleteIfExists(file);
      return;
    }
    createFolder(file.getParent());
    // One name for every run, so that the next run replaces what a killed one left.
    Path partial = file.resolveSibling(".lakewright-partial");
    try {
      // Files.write would make a call to the system for every 8 KB.
      try (OutputStream out = Files.newOutputStream(partial)) {
        out.write(content.get());
      }
      if (Change.isScript(file)) {
        partial.toFile().setExecutable(true, false);
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException failure) {
      partial.toFile().delete();
      throw failure;
    }
  }

  private void createFolder(@Nullable Path folder) throws IOException {
    if (folder != null && folders.add(folder) && !Files.isDirectory(folder)) {
      createFolder(folder.getParent());
      Files.createDirectory(folder);
      createdFolders.push(folder);
    }
  }

  private void undo(IOException failure) {
    for (Change change : done) {
      try {
        set(change.file(), change.before());
      } catch (IOException again) {
        failure.addSuppressed(again);
      }
    }
    createdFolders.forEach(folder -> folder.toFile().delete());
  }

  private static void removeEmptyFolders(Path file) {
    Path folder = file.getParent();
    while (folder != null
        && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
        && folder.toFile().delete()) {
      folder = folder.getParent();
    }
  }
}
