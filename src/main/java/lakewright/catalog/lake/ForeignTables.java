package lakewright.catalog.lake;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lakewright.environment.Scope;
import lakewright.glue.GlueTable;
import lakewright.glue.TableSettings;
import lakewright.model.Decoding;
import lakewright.model.FileFormat;
import lakewright.model.ForeignTable;
import lakewright.model.LakeTable;
import lakewright.naming.Names;
import lakewright.schema.TableSchema;
import lakewright.spec.DatasetSpec;
import lakewright.spec.EntrySpec;
import lakewright.spec.EnvironmentSpec;
import lakewright.spec.Section;

/**
 * Decides which engines can read a table that someone else defines, and how jobs read it.
 *
 * <p>Jobs read the owner's table where they can, since only it knows its partitions. Otherwise they
 * read a private table over the same files, in a database of ours.
 */
final class ForeignTables {
  private static final int LONGEST_STEM = 90;
  private static final int LONGEST_DATABASE = 100;

  private final Scope scope;
  private final TableSchema schema;
  private final Section dataset;
  private final GlueTable glue;
  private final TableSettings settings;

  ForeignTables(Scope scope, TableSchema schema) {
    this.scope = scope;
    this.schema = schema;
    this.dataset = schema.spec();
    this.glue = schema.observed().orElseThrow().glue().orElseThrow();
    this.settings = new TableSettings(glue);
  }

  /** Takes the table as it would be if it were ours. */
  LakeTable resolve(LakeTable asOurs, Formats formats, boolean backfilled) {
    LakeTable table =
        asOurs.ownedElsewhere(
            new ForeignTable(
                glue.at(asOurs.location().toString(), glue.layout()).traits(),
                List.of(glue.setting(GlueTable.KEYS).split(",", -1)),
                notInAthena(),
                notInRedshift()));
    boolean loaded =
        dataset.has(DatasetSpec.REDSHIFT)
            && scope.served().stream()
                .filter(environment -> environment.has(EnvironmentSpec.REDSHIFT))
                .anyMatch(environment -> EntrySpec.appliesTo(dataset, environment.name()));
    if (!loaded && !backfilled) {
      return table;
    }
    Optional<String> closed =
        (loaded ? notInRedshift() : Optional.<String>empty())
            .or(() -> notInAthena().filter(why -> backfilled));
    boolean byFiles =
        glue.format().isText()
            || (closed.isPresent() && glue.format() == FileFormat.PARQUET && !isByPosition());
    Optional<String> obstacle = unchecked().or(() -> byFiles ? withoutFolders(table) : closed);
    if (obstacle.isPresent()) {
      scope
          .problems()
          .error(
              "unreadable-source",
              dataset.at(DatasetSpec.REDSHIFT),
              "no "
                  + (loaded ? "load" : "backfill")
                  + " can read "
                  + table.shown()
                  + ": "
                  + obstacle.get(),
              remedy(loaded));
    }
    return byFiles && obstacle.isEmpty() ? table.with(byFiles(asOurs, formats)) : table;
  }

  private String remedy(boolean loaded) {
    if (glue.format() == FileFormat.DELTA && loaded) {
      return "Remove redshift. A backfill can copy its rows into a dataset of ours, which Redshift reads.";
    }
    return "Read it only with readers, or have its owner change the table and run lakewright add --refresh "
        + dataset.name();
  }

  private Optional<String> notInAthena() {
    if (!glue.misdescribed()) {
      return Optional.empty();
    }
    // Athena takes a Delta table's columns from its log [Athena:
    // delta-lake-tables-syncing-metadata].
    if (glue.format() == FileFormat.DELTA) {
      return Optional.of(
              "Lake Formation needs Glue's columns to be those of Delta's log, and they are not")
          .filter(why -> scope.environment().usesLakeFormation());
    }
    return Optional.of("Glue holds only Spark's placeholder for it");
  }

  private Optional<String> notInRedshift() {
    if (glue.format() == FileFormat.DELTA) {
      return Optional.of("Redshift does not read Delta's log");
    }
    if (glue.format() == FileFormat.OTHER
        && Stream.of("RegexSerDe", "GrokSerDe", "ColumnarSerDe", "LazySimpleSerDe")
            .noneMatch(glue.serde()::endsWith)) {
      return Optional.of("Redshift does not list its SerDe");
    }
    if (isByPosition()) {
      return Optional.of("it matches columns by position, and Redshift would go by name");
    }
    boolean registered =
        dataset.find(DatasetSpec.REGISTER).equals(Optional.of(DatasetSpec.Registrar.WRITER));
    if (glue.projects() && !registered) {
      return Optional.of(
          "it projects its partitions, and Redshift sees only registered ones (if its owner registers them too, add register: writer)");
    }
    return notInAthena();
  }

  private boolean isByPosition() {
    return glue.isOn("parquet.column.index.access") || glue.isOn("orc.column.index.access");
  }

  /** Why no job could vouch for the rows, whichever table it reads. */
  private Optional<String> unchecked() {
    if (glue.format() == FileFormat.OTHER) {
      return Optional.of("its SerDe does not say when it misreads a row");
    }
    return settings
        .oddlyTypedKey()
        .map(key -> "its partition key " + key + " is no string, date or integer")
        .or(() -> glue.format().isText() ? settings.whyLinesAreOpaque() : Optional.empty());
  }

  private Optional<String> withoutFolders(LakeTable table) {
    boolean told = dataset.hasOwn(DatasetSpec.LAYOUT);
    return table.partitioning().isEmpty() || settings.hasLayout() || told
        ? Optional.empty()
        : Optional.of("its partitions' folders follow no one pattern");
  }

  /**
   * The private tables' names change with their definitions. Terraform then replaces them, and with
   * them the partitions that hold the old location and columns.
   */
  private Decoding byFiles(LakeTable asOurs, Formats formats) {
    String definition =
        asOurs.location()
            + asOurs.partitioning().layout()
            + Stream.concat(asOurs.columns().stream(), asOurs.partitionColumns().stream())
                .map(column -> column.name() + " " + column.type())
                .toList();
    String stem = Names.shorten(asOurs.database() + "_" + asOurs.table(), LONGEST_STEM, '_');
    return new Decodings(schema, formats, asOurs)
        .resolveApart(
            Names.shorten(Names.underscored(scope.environment().prefix()), LONGEST_DATABASE, '_')
                + "_jobs",
            Names.underscored(stem) + "_" + Names.hash(definition).substring(0, 6));
  }
}
