package lakewright.sample;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.IoProblems;
import lakewright.diagnostic.Position;
import lakewright.sample.Sample.FolderLevel;
import lakewright.sample.Sample.Trait;

/** Reads a file, or a folder of them, into a {@link Sample}. Safe to share across threads. */
public final class SampleReader {
  /** Measures no column, and of each file after the first reads only the schema. */
  public static final Predicate<String> SCHEMAS_ONLY = column -> false;

  private static final int MOST_FILES_REPORTED = 10;

  private final Progress progress;
  private final Optional<TextFormat> textFormat;

  /** Reads Parquet. */
  public SampleReader(Progress progress) {
    this(progress, Optional.empty());
  }

  private SampleReader(Progress progress, Optional<TextFormat> textFormat) {
    this.progress = progress;
    this.textFormat = textFormat;
  }

  /** A reader of CSV or JSON. It measures every column. */
  public SampleReader forText(TextFormat format) {
    return new SampleReader(progress, Optional.of(format));
  }

  /**
   * Reports its own problems, and is empty when one of them is an error.
   *
   * @param shownAs the path as messages give it
   * @param measured which text and binary columns need their longest value, by name
   * @param at where the spec names the sample
   */
  public Optional<Sample> read(
      Path path, String shownAs, Predicate<String> measured, Position at, Diagnostics problems) {
    try {
      BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
      if (found.isDirectory()) {
        return read(LocalFile.below(path), shownAs, measured, at, problems);
      }
      if (!found.isRegularFile()) {
        throw new IOException("it is neither a file nor a folder");
      }
      List<SampleFile> named = List.of(new LocalFile(path, "", found.size()));
      return new Reading(shownAs, measured, at, problems).merge(named);
    } catch (IOException failure) {
      unreadable(failedPath(failure, path, shownAs), failure, at, problems);
      return Optional.empty();
    }
  }

  /** Reads the files below a folder or prefix, given in any order and with the skipped ones. */
  public Optional<Sample> read(
      List<? extends SampleFile> files,
      String shownAs,
      Predicate<String> measured,
      Position at,
      Diagnostics problems) {
    if (files.size() > Limits.FILES) {
      problems.error(
          "sample-too-many-files",
          at,
          shownAs + " holds more than " + Limits.FILES + " files",
          "Use a few files from each period as the sample.");
      return Optional.empty();
    }
    Map<String, SampleFile> byName = new TreeMap<>();
    for (SampleFile file : files) {
      byName.put(file.name(), file);
    }
    String prefix = shownAs.endsWith("/") ? shownAs : shownAs + "/";
    Reading reading = new Reading(prefix, measured, at, problems);
    List<SampleFile> data = new ArrayList<>();
    for (SampleFile file : byName.values()) {
      if (SkippedFiles.isTableLog(file.name())) {
        problems.error(
            "sample-table-format",
            at,
            prefix
                + file.name()
                + " belongs to a Delta Lake, Hudi or Iceberg table, whose files also hold deleted and replaced rows",
            "Export it as plain Parquet. For Delta Lake or Iceberg, you can instead draft it with lakewright add glue://DATABASE/TABLE.");
        return Optional.empty();
      }
      if (!SkippedFiles.isSkipped(file.name())) {
        data.add(file);
      } else if (file.size() > 0 && !SkippedFiles.isLocalClutter(file.name())) {
        reading.traits.putIfAbsent(Trait.HIDDEN_FILES, prefix + file.name());
      }
    }
    if (data.isEmpty()) {
      problems.error(
          "sample-without-files",
          at,
          shownAs + " holds no data files",
          "Put a data file there. Names that start with \".\" or \"_\" are skipped.");
      return Optional.empty();
    }
    return reading.merge(data);
  }

  private static String failedPath(IOException failure, Path root, String shownAs) {
    String file = failure instanceof FileSystemException system ? system.getFile() : null;
    String folder = root + root.getFileSystem().getSeparator();
    return file != null && file.startsWith(folder)
        ? shownAs + (shownAs.endsWith("/") ? "" : "/") + file.substring(folder.length())
        : shownAs;
  }

  private static void unreadable(
      String file, IOException failure, Position at, Diagnostics problems) {
    problems.error(
        "sample-unreadable",
        at,
        "cannot read " + file + ": " + IoProblems.cause(failure),
        "Check the path and its permissions. In a spec, a path is relative to the file that names it.");
  }

  /** Reads the files of one sample. It is told the size of each page, to report progress. */
  private final class Reading implements LongConsumer {
    final Map<Trait, String> traits = new EnumMap<>(Trait.class);
    private final ColumnMerge columns = new ColumnMerge();
    private final Optional<TextScan> text = textFormat.map(format -> new TextScan(format));
    private final String prefix;
    private final Predicate<String> measured;
    private final Position at;
    private final Diagnostics problems;
    private long bytesLeft;
    private Optional<FileScan> previous = Optional.empty();

    Reading(String prefix, Predicate<String> measured, Position at, Diagnostics problems) {
      this.prefix = prefix;
      this.measured = measured;
      this.at = at;
      this.problems = problems;
    }

    Optional<Sample> merge(List<SampleFile> candidates) {
      List<SampleFile> files = withoutEmpty(candidates);
      if (files.isEmpty()) {
        return Optional.empty();
      }
      progress.expect(bytesLeft);
      int failures = 0;
      for (SampleFile file : files) {
        long leftAfter = bytesLeft - file.size();
        if (failures < MOST_FILES_REPORTED && !scan(file)) {
          failures++;
        }
        accept(bytesLeft - leftAfter);
      }
      Optional<List<FolderLevel>> folders =
          failures > 0 ? Optional.empty() : PartitionFolders.of(files, prefix, at, problems);
      if (folders.isEmpty()) {
        return Optional.empty();
      }
      if (text.isPresent()) {
        text.get()
            .oddRow()
            .ifPresent(
                row ->
                    problems.warning(
                        "sample-odd-row",
                        at,
                        row + ", which a table would read as a row",
                        "Have the files written without that line. If it is data, give the dataset a sample and accept sample-odd-row."));
        return Optional.of(
            new Sample(text.get().columns(), Sample.Layout.SAME, folders.get(), Map.of()));
      }
      columns.fileWithNarrowerType().ifPresent(file -> traits.put(Trait.NARROWER_NUMBERS, file));
      columns.fileWithUntypedNulls().ifPresent(file -> traits.put(Trait.UNTYPED_NULLS, file));
      return Optional.of(
          new Sample(
              columns.columns(),
              columns.layout(),
              folders.get(),
              Collections.unmodifiableMap(traits)));
    }

    /** Some writers leave an empty file for a task without rows, so only all empty is an error. */
    private List<SampleFile> withoutEmpty(List<SampleFile> candidates) {
      List<SampleFile> files = new ArrayList<>();
      String empty = null;
      for (SampleFile file : candidates) {
        bytesLeft += file.size();
        if (file.size() > 0) {
          files.add(file);
        } else if (empty == null) {
          empty = prefix + file.name() + " is empty (0 bytes)";
        }
      }
      if (empty != null && files.isEmpty()) {
        problems.error(
            "sample-empty", at, empty, "Copy the file again, or use another as the sample.");
      } else if (empty != null) {
        problems.warning(
            "sample-empty-skipped", at, empty + " and was skipped", "Copy it again, or remove it.");
      }
      return files;
    }

    private boolean scan(SampleFile file) {
      String shown = prefix + file.name();
      try {
        if (text.isPresent()) {
          text.get().add(file, shown);
          return true;
        }
        FileScan scan = FileScan.of(file, shown, measured, previous, this);
        previous = Optional.of(scan);
        columns.add(scan.columns());
        for (Trait trait : scan.traits()) {
          traits.putIfAbsent(trait, shown);
        }
        return true;
      } catch (BadFile bad) {
        bad.report(shown, at, problems);
      } catch (IOException failure) {
        unreadable(shown, failure, at, problems);
      }
      return false;
    }

    @Override
    public void accept(long bytes) {
      bytesLeft -= bytes;
      progress.advance(bytes);
    }
  }
}
