package lakewright.inspect;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lakewright.naming.Names;
import lakewright.sample.Sample;
import lakewright.sample.Sample.FolderLevel;
import lakewright.sample.Sample.Trait;
import lakewright.types.RedshiftLimits;

/** What to watch for in a sample's files and folders, as opposed to its single columns. */
final class SampleNotes {
  private SampleNotes() {}

  static List<String> of(Sample sample) {
    List<String> notes = new ArrayList<>();
    if (sample.layout() == Sample.Layout.DIFFERENT) {
      notes.add(
          "the files lay out their columns differently, so Redshift must load them by name, not by COPY");
    } else if (sample.layout() == Sample.Layout.TRAILING_ADDITIONS) {
      notes.add("some files have more columns at the end than others");
    }
    if (sample.columns().size() > RedshiftLimits.MOST_EXTERNAL_COLUMNS) {
      notes.add(
          "there are "
              + sample.columns().size()
              + " columns, and Redshift takes "
              + RedshiftLimits.MOST_COLUMNS
              + " in a native table and "
              + RedshiftLimits.MOST_EXTERNAL_COLUMNS
              + " in an external one");
    }
    List<String> unkeyed = new ArrayList<>();
    for (FolderLevel level : sample.folders()) {
      String key = level.key();
      if (key == null) {
        unkeyed.add(level.values().isEmpty() ? "" : level.values().get(0));
      } else if (!Names.isPlain(key) || !key.equals(Names.fold(key))) {
        notes.add(
            "MSCK REPAIR TABLE may miss the key " + key + ", which is not a plain lower-case name");
      } else if (level.values().stream().anyMatch(value -> value.contains(":"))) {
        notes.add("MSCK REPAIR TABLE misses the values of " + key + " that hold a colon");
      }
    }
    if (!unkeyed.isEmpty()) {
      notes.add(
          "folders such as "
              + String.join("/", unkeyed)
              + "/ have no key=; to make partitions of them, name them under partitions: and give a layout:");
    }
    for (Map.Entry<Trait, String> trait : sample.traits().entrySet()) {
      notes.add(trait.getValue() + " " + explain(trait.getKey()));
    }
    return notes;
  }

  private static String explain(Trait trait) {
    return switch (trait) {
      case UNLISTED_CODEC ->
          "uses a codec that Redshift does not list; Snappy, gzip and Zstandard are safe";
      case VERSION_2_ENCODING ->
          "uses version 2 pages or encodings, which Redshift does not promise to read";
      case UNTYPED_NULLS ->
          "holds a column of nulls without the type that other files give it, so reading that column from it may fail";
      case LARGE_UNSIGNED ->
          "holds unsigned 32-bit values from 2^31 up, so no type reads such columns safely";
      case NARROWER_NUMBERS ->
          "holds a number in fewer bits than other files do, which Athena widens and Redshift may refuse";
      case HIDDEN_FILES -> "is skipped here and by external tables, but COPY might try to load it";
    };
  }
}
