package lakewright.inspect;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lakewright.naming.ColumnNames;
import lakewright.naming.Names;
import lakewright.sample.Sample;
import lakewright.sample.Sample.FolderLevel;
import lakewright.types.AthenaTypes;
import lakewright.types.CopyTypes;
import lakewright.types.DataType;
import lakewright.types.IcebergTypes;
import lakewright.types.Lengths;
import lakewright.types.SpectrumTypes;
import lakewright.types.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What each engine makes of a sample, and what to watch for.
 *
 * @param partitions the levels of folders that have a key
 * @param notes about the sample as a whole
 */
public record Inspection(List<Column> columns, List<FolderLevel> partitions, List<String> notes) {

  /** A column's type in the files, and in each engine that has a safe one. */
  public record Column(
      String name,
      DataType inFiles,
      @Nullable String athena,
      @Nullable String redshift,
      @Nullable String iceberg,
      List<String> notes) {}

  public static Inspection of(Sample sample) {
    List<FolderLevel> partitions = new ArrayList<>();
    Set<String> keys = new HashSet<>();
    for (FolderLevel level : sample.folders()) {
      if (level.key() != null) {
        partitions.add(level);
        keys.add(Names.fold(level.key()));
      }
    }
    Map<String, List<String>> nameNotes =
        ColumnNames.notes(sample.columns().stream().map(Sample.Column::name).toList());
    List<Column> columns = new ArrayList<>();
    for (Sample.Column column : sample.columns()) {
      List<String> notes = new ArrayList<>(nameNotes.getOrDefault(column.name(), List.of()));
      if (keys.contains(Names.fold(column.name()))) {
        notes.add("it is also a partition key, so tables show the folder's value");
      }
      if (column.name().startsWith("__index_level_")) {
        notes.add("it is the index that pandas saved, which is rarely wanted in a table");
      }
      if (!column.inEveryFile()) {
        notes.add("some files lack it, and their rows read as null");
      }
      columns.add(describe(column, !keys.isEmpty(), notes));
    }
    return new Inspection(columns, partitions, SampleNotes.of(sample));
  }

  private static Column describe(Sample.Column column, boolean partitioned, List<String> notes) {
    DataType type = column.type();
    int length =
        (int)
            Math.min(
                Integer.MAX_VALUE,
                Math.max(column.longest(), Lengths.forLongest(column.longest())));
    Verdict athena = AthenaTypes.of(type);
    Verdict copy = CopyTypes.of(type, length);
    Verdict spectrum = SpectrumTypes.of(type, length, partitioned);
    Verdict iceberg = IcebergTypes.of(type);
    Map<String, List<String>> enginesByNote = new LinkedHashMap<>();
    note("Athena", athena, enginesByNote);
    note("Redshift", copy, enginesByNote);
    if (!spectrum.note().equals(copy.note())) {
      note("Redshift external tables", spectrum, enginesByNote);
    }
    note("Iceberg", iceberg, enginesByNote);
    enginesByNote.forEach((note, engines) -> notes.add(String.join(", ", engines) + ": " + note));
    return new Column(column.name(), type, athena.type(), copy.type(), iceberg.type(), notes);
  }

  private static void note(
      String engine, Verdict verdict, Map<String, List<String>> enginesByNote) {
    if (!verdict.note().isEmpty()) {
      String remedy = verdict.isSupported() ? "" : " (settle it with " + verdict.setting() + ")";
      enginesByNote.computeIfAbsent(verdict.note() + remedy, note -> new ArrayList<>()).add(engine);
    }
  }
}
