package lakewright.jobs.load;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lakewright.environment.Scope;
import lakewright.model.Column;
import lakewright.model.FileFormat;
import lakewright.model.LakeTable;
import lakewright.model.Load;
import lakewright.model.Load.Conversion;
import lakewright.model.NativeColumn;
import lakewright.model.NativeTable;
import lakewright.naming.ColumnNames;
import lakewright.naming.Names;
import lakewright.schema.ColumnSettings;
import lakewright.schema.EngineTypes;
import lakewright.schema.ResolvedColumn;
import lakewright.schema.ResolvedColumn.Use;
import lakewright.schema.TableSchema;
import lakewright.spec.DatasetSpec;
import lakewright.types.CopyTypes;
import lakewright.types.DataType;
import lakewright.types.IcebergTypes;
import lakewright.types.RedshiftLimits;
import lakewright.types.RedshiftType;
import lakewright.types.SpectrumTypes;

/** Works out how each column reaches the stage by a route, and checks that it is read right. */
record RouteColumns(Scope scope, TableSchema schema, LakeTable source, NativeTable target) {

  /** Takes the external schema in which the result is checked by name, if it is. */
  Load.Copy copy(Optional<String> checkedIn) {
    Map<String, NativeColumn> kept = new HashMap<>();
    target.columns().forEach(column -> kept.put(column.source().name(), column));
    List<Load.FileColumn> fileColumns = new ArrayList<>();
    Map<String, Load.Input> inputs = new HashMap<>();
    Set<String> names =
        target.columns().stream().map(NativeColumn::name).collect(Collectors.toSet());
    for (ResolvedColumn resolved : schema.columns()) {
      Column column = resolved.column();
      RedshiftType read =
          RedshiftType.parse(CopyTypes.of(column.type(), column.length()).requireType());
      if (resolved.use() == Use.KEPT) {
        NativeColumn into = Objects.requireNonNull(kept.get(column.name()));
        Conversion conversion = conversion(into, read, column.type());
        fileColumns.add(
            new Load.FileColumn(
                into.name(),
                conversion == Conversion.NONE ? into.type() : read,
                Optional.of(column.catalogName()).filter(unused -> isPlainByName(column))));
        inputs.put(into.name(), new Load.Input(into, conversion, resolved.inEveryFile()));
      } else {
        fileColumns.add(
            new Load.FileColumn(
                Names.unused("skipped_" + (fileColumns.size() + 1), names),
                read,
                Optional.empty()));
      }
    }
    if (fileColumns.size() > RedshiftLimits.MOST_COLUMNS) {
      tooManyColumns(
          "COPY stages skipped columns too, and the files have " + fileColumns.size(),
          "Write via: external.");
    }
    if (checkedIn.isPresent()
        && source.allColumns().size() > RedshiftLimits.MOST_EXTERNAL_COLUMNS) {
      tooManyColumns(
          "COPY is checked against the external table, which can have "
              + RedshiftLimits.MOST_EXTERNAL_COLUMNS
              + " columns",
          "Write via: copy, which vouches for the order of the files' columns.");
    }
    return new Load.Copy(
        fileColumns,
        schema.columns().stream().anyMatch(resolved -> !resolved.inEveryFile()),
        target.columns().stream()
            .map(column -> Objects.requireNonNull(inputs.get(column.name())))
            .toList(),
        checkedIn);
  }

  private static boolean isPlainByName(Column column) {
    return !column.type().isNested()
        && Names.bytes(column.name()) <= ColumnNames.REDSHIFT_BYTES
        && SpectrumTypes.of(column.type(), column.length(), false).isSupported();
  }

  /** Takes why COPY will not do. */
  Load.External external(String externalSchema, String reason) {
    if (source.allColumns().size() > RedshiftLimits.MOST_EXTERNAL_COLUMNS) {
      tooManyColumns(
          "this load reads the external table, which can have "
              + RedshiftLimits.MOST_EXTERNAL_COLUMNS
              + " columns",
          "Give some columns skip: true.");
    }
    EngineTypes types = new EngineTypes("Redshift", scope.problems());
    Map<String, DataType> readTypes = new HashMap<>();
    source.allColumns().forEach(column -> readTypes.put(column.name(), column.type()));
    List<String> partitionKeys = source.partitioning().names();
    Iterator<ResolvedColumn> stored = schema.stored().iterator();
    List<Load.Input> inputs = new ArrayList<>();
    for (NativeColumn into : target.columns()) {
      ResolvedColumn resolved = stored.next();
      Column column = into.source();
      DataType type = readTypes.getOrDefault(column.name(), column.type());
      if (Names.bytes(column.name()) > ColumnNames.REDSHIFT_BYTES) {
        scope
            .problems()
            .error(
                "invalid-column-name",
                column.at(),
                "this load goes by name, and Redshift cuts the name of "
                    + resolved.shown()
                    + " at "
                    + ColumnNames.REDSHIFT_BYTES
                    + " bytes",
                ColumnSettings.line(column.name(), "skip: true"));
      }
      if (source.decodes(column)) {
        inputs.add(new Load.Input(into, Conversion.NONE, resolved.inEveryFile()));
        continue;
      }
      Optional<String> read =
          types.require(
              SpectrumTypes.of(type, column.length(), !partitionKeys.isEmpty()), resolved);
      if (source.format() == FileFormat.ICEBERG) {
        inputs.add(
            fromIceberg(into, read.map(RedshiftType::parse).orElse(into.type()), type, resolved));
        continue;
      }
      boolean textKey = type.isText() && partitionKeys.contains(column.name());
      inputs.add(
          new Load.Input(
              into,
              textKey
                  ? Conversion.NULL_PARTITION
                  : type.isNested()
                      ? Conversion.SERIALIZED
                      : conversion(into, read.map(RedshiftType::parse).orElse(into.type()), type),
              resolved.inEveryFile()));
    }
    types.warn();
    return new Load.External(externalSchema, reason, inputs);
  }

  /**
   * Redshift reads an Iceberg table's nested columns as SUPER, and its zoned timestamps with their
   * zone. A renamed column has no second name there.
   */
  private static Load.Input fromIceberg(
      NativeColumn into, RedshiftType readAs, DataType read, ResolvedColumn resolved) {
    boolean zoned = "timestamptz".equals(IcebergTypes.of(read).type());
    return new Load.Input(
        new NativeColumn(
            into.name(), into.type(), into.notNull(), into.encoding(), into.source().asStored()),
        read.isNested() || zoned ? Conversion.NONE : conversion(into, readAs, read),
        resolved.inEveryFile());
  }

  /** Text is never cast to text: a cast cuts a long value, where a plain insert fails. */
  private static Conversion conversion(NativeColumn into, RedshiftType readAs, DataType read) {
    if (into.type().equals(readAs)) {
      return Conversion.NONE;
    }
    if (read.isText()) {
      return into.isSuper() ? Conversion.PARSE_JSON : Conversion.NONE;
    }
    return into.type().equals(RedshiftType.TIMESTAMPTZ) ? Conversion.FROM_UTC : Conversion.CAST;
  }

  private void tooManyColumns(String problem, String remedy) {
    scope
        .problems()
        .error("too-many-columns", schema.spec().get(DatasetSpec.REDSHIFT).at(), problem, remedy);
  }
}
