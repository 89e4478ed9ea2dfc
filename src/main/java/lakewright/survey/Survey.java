package lakewright.survey;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import lakewright.diagnostic.Diagnostic;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.IoProblems;
import lakewright.diagnostic.Position;
import lakewright.sample.Progress;
import lakewright.sample.Sample;
import lakewright.sample.SampleFile;
import lakewright.sample.SampleReader;

/** Reads a sample of each table of a tree. Safe to share across threads. */
public final class Survey {
  private final Tree tree;
  private final Progress progress;
  private final Skips skips;

  /** A table, and what its files have in common. */
  public record Found(Table table, Sample sample) {}

  public Survey(Tree tree, Progress progress, Skips skips) {
    this.tree = tree;
    this.progress = progress;
    this.skips = skips;
  }

  /** The table of one local file. */
  public static Optional<Table> ofFile(LocalTree folder, Path file) throws IOException {
    List<Tree.Entry> named =
        folder.list("").entries().stream()
            .filter(entry -> file.getFileName().equals(folder.path(entry.name()).getFileName()))
            .toList();
    String above =
        Objects.toString(folder.path("").toAbsolutePath().normalize().getFileName(), "data");
    // part-0.parquet says nothing of its table, whereas its folder does.
    return TableFinder.byStem("", named).stream()
        .findFirst()
        .map(
            table ->
                table.stem().matches("part|data|\\d.*")
                    ? new Table("", above, table.parts(), List.of())
                    : table);
  }

  /**
   * The table; or, where its files turn out to be those of several, each of them.
   *
   * @param wanted which of the several to read
   */
  public List<Found> readOrSplit(Table table, Predicate<Table> wanted) {
    Optional<Found> found = read(table);
    if (found.isEmpty() || !isMixed(found.get().sample())) {
      return found.stream().toList();
    }
    List<Table> families = TableFinder.byStem(table.folder(), table.parts());
    if (families.size() > 1) {
      return families.stream().filter(wanted).flatMap(family -> read(family).stream()).toList();
    }
    if (found.get().sample().folders().stream().anyMatch(Survey::namesSomething)) {
      skips.add(
          tree.shown(table.path()),
          "its folders seem to hold several tables: most columns are in only some files",
          "Give each table a folder above its partitions. If this is one table, add it with --name.");
      return List.of();
    }
    return List.of(found.get());
  }

  /** Empty once it is reported as skipped. */
  public Optional<Found> read(Table table) {
    String shown = tree.shown(table.path());
    progress.status("Reading " + shown);
    if (!table.stem().isEmpty() && !(tree instanceof LocalTree)) {
      skips.add(
          shown,
          "a table reads a whole folder, and this file shares its folder with others' data",
          "Move it to "
              + tree.shown(table.home())
              + ". If the whole folder is one table, add it with --name.");
      return Optional.empty();
    }
    try {
      List<SampleFile> files = FileChoice.of(tree, table);
      Diagnostics own = new Diagnostics();
      Optional<Sample> sample =
          new SampleReader(progress)
              .read(files, tree.shown(table.folder()), column -> true, Position.of(shown), own);
      own.all().stream()
          .filter(problem -> problem.severity() == Diagnostic.Severity.ERROR)
          .findFirst()
          .ifPresent(
              error ->
                  skips.add(
                      shown,
                      error.problem(),
                      files.isEmpty()
                          ? "Empty, hidden and archived files are not read."
                          : error.remedy()));
      return sample.map(read -> new Found(table, read));
    } catch (IOException failure) {
      skips.add(
          shown,
          "a folder in it cannot be listed: " + IoProblems.cause(failure),
          "Check the path and its permissions.");
      return Optional.empty();
    }
  }

  private static boolean isMixed(Sample sample) {
    long common = sample.columns().stream().filter(Sample.Column::inEveryFile).count();
    return sample.layout() == Sample.Layout.DIFFERENT && common * 2 < sample.columns().size();
  }

  private static boolean namesSomething(Sample.FolderLevel level) {
    return level.key() == null
        && level.values().stream().anyMatch(value -> !Character.isDigit(value.charAt(0)));
  }
}
