package lakewright.schema;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lakewright.diagnostic.Diagnostics;
import lakewright.model.FileFormat;
import lakewright.naming.Names;
import lakewright.sample.Observed;
import lakewright.sample.TextFormat;
import lakewright.spec.ColumnSpec;
import lakewright.spec.CsvSpec;
import lakewright.spec.DatasetSpec;
import lakewright.spec.Key;
import lakewright.spec.Section;
import lakewright.spec.Text;
import lakewright.text.CsvDialect;
import lakewright.text.Spelling;
import lakewright.text.ValueKind;
import lakewright.types.DataType;
import lakewright.types.DeclaredType;
import lakewright.types.TypeParser;

/** What a dataset's spec says of how its text is written. */
public record TextFiles(Section dataset) {

  public boolean isText() {
    return format().isText();
  }

  /** Empty unless the files are CSV. */
  public Optional<CsvDialect> csv() {
    if (format() != FileFormat.CSV) {
      return Optional.empty();
    }
    Section csv = dataset.orEmpty(DatasetSpec.CSV);
    boolean dms = DmsColumns.isDms(dataset);
    boolean quoted = csv.get(CsvSpec.QUOTED);
    List<String> markers = Text.values(csv.get(CsvSpec.NULL_MARKER));
    List<String> usual = dms ? List.of("", "NULL") : quoted ? List.of("") : List.of("", "\\N");
    return Optional.of(
        new CsvDialect(
            csv.get(CsvSpec.DELIMITER),
            csv.find(CsvSpec.HEADER).orElse(!dms),
            quoted,
            csv.get(CsvSpec.BACKSLASHES),
            markers.isEmpty() ? usual : markers.stream().map(String::stripTrailing).toList()));
  }

  /** Takes the column's entry. */
  public Spelling spelling(Section column) {
    Section csv =
        format() == FileFormat.CSV
            ? dataset.orEmpty(DatasetSpec.CSV)
            : Section.empty("", dataset.at());
    return new Spelling(
        csv.get(CsvSpec.DECIMAL),
        csv.find(CsvSpec.THOUSANDS).orElse(""),
        column.find(ColumnSpec.FORMAT));
  }

  /** The JSON key or CSV heading that the column's entry gives. */
  public Optional<String> nameInFiles(Section column) {
    return column.find(namingKey()).map(Text::value);
  }

  /** The column under the name that the spec gives it. */
  Observed.FileColumn named(Observed.FileColumn column) {
    return (isText() ? entryFor(column.name()) : Optional.<Section>empty())
        .filter(entry -> !Names.fold(entry.name()).equals(Names.fold(column.name())))
        .map(
            entry ->
                new Observed.FileColumn(
                    entry.name(),
                    column.type(),
                    column.inEveryFile(),
                    column.longest(),
                    column.length(),
                    column.file()))
        .orElse(column);
  }

  TextFormat forSample(Optional<Observed> recorded) {
    Section csv = dataset.orEmpty(DatasetSpec.CSV);
    return new TextFormat(
        csv(),
        DmsColumns.isDms(dataset),
        listedFields(),
        Stream.<Key<?>>of(CsvSpec.DELIMITER, CsvSpec.HEADER)
            .filter(csv::has)
            .map(Key::name)
            .toList(),
        name -> {
          Section entry = entryFor(name).orElseGet(() -> Section.empty(name, dataset.at()));
          return new TextFormat.Expected(
              entry
                  .find(ColumnSpec.TYPE)
                  .flatMap(type -> TypeParser.parse(type.value()))
                  .map(DeclaredType::type),
              recorded.stream()
                  .flatMap(files -> files.columns().stream())
                  .filter(column -> column.name().equals(name))
                  .map(Observed.FileColumn::type)
                  .findFirst(),
              spelling(entry));
        });
  }

  /** Whether a sample can be read with the CSV settings. Otherwise it reports why not. */
  boolean checkCsv(Diagnostics problems) {
    Section csv = dataset.orEmpty(DatasetSpec.CSV);
    if (format() != FileFormat.CSV && dataset.has(DatasetSpec.CSV) && !csv.isInherited()) {
      problems.error(
          "conflicting-keys",
          csv.at(),
          "csv describes CSV files, and these are " + Names.of(format()),
          "Add format: csv, or remove it.");
    }
    if ("\"\r\n\0".contains(csv.get(CsvSpec.DELIMITER))) {
      problems.error(
          "invalid-value",
          csv.at(CsvSpec.DELIMITER),
          "a quote, a line break or NUL cannot separate fields",
          "Give the character between the fields, such as \";\".");
    }
    if (csv.find(CsvSpec.THOUSANDS).equals(Optional.of(csv.get(CsvSpec.DECIMAL)))) {
      problems.error(
          "conflicting-keys",
          csv.at(CsvSpec.THOUSANDS),
          "one mark cannot stand both between thousands and before the fraction",
          "For 1.234,5 write thousands: \".\" and decimal: \",\".");
    }
    return !problems.hasErrors();
  }

  /** Reports the settings of a column that cannot apply to it. */
  void check(ResolvedColumn resolved, Diagnostics problems) {
    Section entry = resolved.settings();
    if (entry.isEmpty()) {
      return;
    }
    for (Key<Text> key : List.of(ColumnSpec.JSON_KEY, ColumnSpec.CSV_HEADER)) {
      if (entry.hasOwn(key) && !(isText() && key.equals(namingKey()))) {
        problems.error(
            "conflicting-keys",
            entry.at(key),
            key.name() + " does not describe " + Names.of(format()) + " files",
            "Remove it, or correct the dataset's format.");
      }
    }
    DataType stored = resolved.column().stored();
    entry
        .find(ColumnSpec.FORMAT)
        .filter(unused -> isText() || !entry.isInherited(ColumnSpec.FORMAT))
        .filter(
            format ->
                !(isText() || resolved.column().type().isText())
                    || !(ValueKind.of(stored) == ValueKind.TIMESTAMP
                        || (stored == DataType.Primitive.DATE && !format.hasTime())))
        .ifPresent(
            format ->
                problems.error(
                    "conflicting-keys",
                    entry.at(ColumnSpec.FORMAT),
                    "format turns text into a "
                        + (format.hasTime() ? "timestamp" : "date")
                        + ", and "
                        + resolved.shown()
                        + " is "
                        + stored
                        + (isText() ? "" : " in Parquet"),
                    "Correct the type, or remove format."));
  }

  /** Without a header, the spec's columns name the fields, unless they go by column_1 and so on. */
  private List<String> listedFields() {
    List<String> keys =
        dataset.get(DatasetSpec.PARTITIONS).keySet().stream().map(Names::fold).toList();
    List<String> listed =
        dataset.get(DatasetSpec.COLUMNS).values().stream()
            .filter(entry -> !entry.isInherited() && !keys.contains(Names.fold(entry.name())))
            .map(entry -> nameInFiles(entry).orElse(entry.name()))
            .filter(name -> !DmsColumns.isAdded(dataset, name))
            .toList();
    return listed.stream().allMatch(CsvDialect::isUnnamed) ? List.of() : listed;
  }

  private Optional<Section> entryFor(String nameInFiles) {
    List<Section> entries = List.copyOf(dataset.get(DatasetSpec.COLUMNS).values());
    return entries.stream()
        .filter(entry -> nameInFiles(entry).filter(name -> isSame(nameInFiles, name)).isPresent())
        .findFirst()
        .or(
            () ->
                entries.stream()
                    .filter(entry -> nameInFiles(entry).isEmpty())
                    .filter(
                        entry ->
                            Names.fold(entry.name()).equals(Names.fold(nameInFiles))
                                || isSame(nameInFiles, entry.name()))
                    .findFirst());
  }

  private boolean isSame(String inFiles, String inSpec) {
    return format() == FileFormat.CSV ? CsvDialect.names(inFiles, inSpec) : inFiles.equals(inSpec);
  }

  private Key<Text> namingKey() {
    return format() == FileFormat.CSV ? ColumnSpec.CSV_HEADER : ColumnSpec.JSON_KEY;
  }

  private FileFormat format() {
    return dataset.get(DatasetSpec.FORMAT);
  }
}
