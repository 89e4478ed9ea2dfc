package lakewright.survey;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.IoProblems;
import lakewright.diagnostic.Position;
import lakewright.sample.Progress;
import lakewright.sample.Sample;
import lakewright.sample.SampleFile;
import lakewright.sample.SampleReader;

/** Reads a sample of each table of a tree. Safe to share across threads. */
public final class Survey {
  private static final String AS_ONE = " If it is all one table, add it with --name.";

  private final Tree tree;
  private final Progress progress;
  private final Skips skips;

  /** A table, and what its files have in common. */
  public record Found(Table table, Sample sample) {}

  /** A sample, or else why there is none. */
  private record Attempt(Optional<Sample> sample, String because, String remedy) {}

  public Survey(Tree tree, Progress progress, Skips skips) {
    this.tree = tree;
    this.progress = progress;
    this.skips = skips;
  }

  /** The table of one local file. A file such as part-0.parquet takes its folder's name. */
  public static Optional<Table> ofFile(LocalTree folder, Path file) throws IOException {
    List<Tree.Entry> named =
        folder.list("").entries().stream()
            .filter(entry -> file.getFileName().equals(folder.path(entry.name()).getFileName()))
            .toList();
    String above =
        Objects.toString(folder.path("").toAbsolutePath().normalize().getFileName(), "data");
    return FileFamilies.byName("", named).stream()
        .findFirst()
        .map(
            table ->
                FileFamilies.isGeneric(named.get(0))
                    ? new Table("", above, named, List.of())
                    : table);
  }

  /** Empty once it is reported as skipped. */
  public Optional<Found> read(Table table) {
    return accept(table, attempt(table));
  }

  /**
   * The table; or, where its files turn out to be those of several, each of them.
   *
   * @param wanted which of the several to read
   */
  public List<Found> readOrSplit(Table table, Predicate<Table> wanted) {
    if (!table.stem().isEmpty() && !(tree instanceof LocalTree)) {
      skips.add(
          tree.shown(table.folder()),
          "its own files share it with other tables, and a table reads a whole folder",
          "Give each table a folder, such as " + tree.shown(table.home()) + "." + AS_ONE);
      return List.of();
    }
    Attempt attempt = attempt(table);
    Optional<Sample> mixed = attempt.sample().filter(Survey::isMixed);
    List<Table> several =
        mixed.isPresent() || attempt.sample().isEmpty()
            ? split(table, mixed.isPresent())
            : List.of();
    if (several.size() > 1) {
      return several.stream()
          .filter(wanted)
          .flatMap(part -> readOrSplit(part, wanted).stream())
          .toList();
    }
    if (mixed.isPresent() && mixed.get().folders().stream().anyMatch(Survey::namesSomething)) {
      skips.add(
          tree.shown(table.path()),
          "its folders seem to hold several tables: most columns are in only some files",
          "Give each table a folder above its partitions." + AS_ONE);
      return List.of();
    }
    return accept(table, attempt).stream().toList();
  }

  /** Only Parquet files that someone has named can be tables of their own. */
  private List<Table> split(Table table, boolean mixed) {
    List<Tree.Entry> data = table.parts().stream().filter(Tree.Entry::isData).toList();
    if ((!mixed && !(tree instanceof LocalTree))
        || data.stream().noneMatch(TableFinder::isParquet)
        || data.stream().allMatch(FileFamilies::isGeneric)
        || data.stream().anyMatch(Tree.Entry::isFolder)) {
      return List.of();
    }
    List<Table> families = FileFamilies.byStem(table.folder(), data);
    return families.size() > 1 || !mixed ? families : FileFamilies.byName(table.folder(), data);
  }

  private Optional<Found> accept(Table table, Attempt attempt) {
    if (attempt.sample().isEmpty()) {
      skips.add(tree.shown(table.path()), attempt.because(), attempt.remedy());
    }
    return attempt.sample().map(sample -> new Found(table, sample));
  }

  private Attempt attempt(Table table) {
    String shown = tree.shown(table.path());
    progress.status("Reading " + shown);
    try {
      List<SampleFile> files = FileChoice.of(tree, table);
      Diagnostics own = new Diagnostics();
      Optional<Sample> sample =
          new SampleReader(progress)
              .read(files, tree.shown(table.folder()), column -> true, Position.of(shown), own);
      return own.errors().stream()
          .findFirst()
          .map(
              error ->
                  new Attempt(
                      Optional.empty(),
                      error.problem(),
                      files.isEmpty()
                          ? "Empty, hidden and archived files are not read."
                          : error.remedy()))
          .orElse(new Attempt(sample, "", ""));
    } catch (IOException failure) {
      return new Attempt(
          Optional.empty(),
          "a folder in it cannot be listed: " + IoProblems.cause(failure),
          "Check the path and its permissions.");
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
