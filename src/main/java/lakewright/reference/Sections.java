package lakewright.reference;

import java.util.Locale;
import java.util.Optional;
import lakewright.naming.Names;
import lakewright.spec.EntryKind;
import lakewright.spec.Key;
import lakewright.spec.ScalarKind;
import lakewright.spec.Setting;
import lakewright.spec.Shape;

/** The words for the parts of a spec, which the schema and the reference page share. */
final class Sections {
  static final String DEFAULTS =
      "Keys that every dataset of this file has unless it says otherwise.";
  static final String ANCHORS = "Ignored: a place for YAML anchors.";

  private Sections() {}

  static String describe(EntryKind kind) {
    return switch (kind) {
      case ENVIRONMENTS -> "The accounts and regions to generate for.";
      case DATASETS -> "Files on S3, and Iceberg tables.";
      case LINKS -> "Databases that someone else defines.";
      case VIEWS -> "Redshift views, materialized or not.";
      case BACKFILLS -> "Copies of one dataset's rows into a Parquet dataset or an Iceberg table.";
      case READERS -> "Who may read what.";
      case WRITERS -> "The roles that produce data.";
      case PIPELINES -> "Loads, refreshes and backfills on a schedule.";
      case RETIRED -> "Datasets that have left the specs.";
    };
  }

  /** "the CSV settings" gives "CSV settings", and "a dataset" gives "Dataset". */
  static String heading(Shape shape) {
    String words = shape.title().replaceFirst("^(an?|the) ", "");
    return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
  }

  /** Also the anchor that Markdown gives the heading. */
  static String id(Shape shape) {
    return Names.fold(heading(shape)).replace(' ', '-');
  }

  /** A key's default as a spec would write it; empty when that is nothing, or an empty list. */
  static Optional<Object> fallback(Key<?> key) {
    return key.fallback()
        .filter(unused -> key.kind() instanceof ScalarKind)
        .map(
            value ->
                value instanceof Boolean || value instanceof Number
                    ? value
                    : Setting.written(value));
  }
}
