package lakewright.emit.pipeline;

import static lakewright.emit.pipeline.StateLanguage.assign;
import static lakewright.emit.pipeline.StateLanguage.call;
import static lakewright.emit.pipeline.StateLanguage.choice;
import static lakewright.emit.pipeline.StateLanguage.fail;
import static lakewright.emit.pipeline.StateLanguage.jsonata;
import static lakewright.emit.pipeline.StateLanguage.when;

import java.util.List;
import java.util.Map;
import lakewright.glue.GlueEntry;
import lakewright.model.Environment;
import lakewright.model.FileFormat;
import lakewright.model.ForeignSource;
import lakewright.render.Json;

/**
 * The states that stop a job whose source someone else has changed, as lakewright run does. They
 * spell Glue's reply as the traits of {@link lakewright.glue.GlueTable}.
 */
final class SourceStates {
  static final String FIRST = "Do others own the source?";

  private static final String LOOK = "Look at the source";
  private static final String VERDICT = "Has it changed?";
  private static final String CHANGED = "The source has changed";

  private static final String CHANGES =
      """
      ($table := $states.result.Table;
       $storage := $table.StorageDescriptor;
       $serde := $merge([{}, $storage.SerdeInfo.Parameters]);
       $given := '' & $storage.Location;
       $folder := $given = '' or $contains($given, /PLACEHOLDER$/) ? '' & $serde.path : $given;
       $columns := [$storage.Columns['' & $lookup(Parameters, 'iceberg.field.current') != 'false']];
       $typed := function($kind, $list) { $list.($kind & $lowercase(Name & ' ' & $replace(Type, ', ', ','))) };
       $settings := [
         $each($merge([$serde, $table.Parameters]), function($value, $name) { $contains($name, /^(SETTING)$/) ? 'parameter ' & $name & ' ' & $value }),
         $typed('partition key ', $table.PartitionKeys)];
       $found := [
         $settings,
         'location ' & $replace($folder, /^s3[an]?:/i, 's3:') & ($substring($folder, -1) = '/' ? '' : '/'),
         'SerDe ' & $storage.SerdeInfo.SerializationLibrary,
         $typed('column ', [$columns, $table.PartitionKeys]),
         $map($columns, function($column, $index) { 'field ' & ($index + 1) & ' ' & $lowercase($column.Name) })];
       [$source.traits[$not($ in $found)].('no ' & $),
        $settings[$source.all_settings and $not($ in $source.traits)].('a new ' & $)])
      """
          .replace("PLACEHOLDER", GlueEntry.PLACEHOLDER)
          .replace("SETTING", GlueEntry.SETTING.pattern());

  private SourceStates() {}

  /** What a job's first script says of its source. */
  static Map<String, Object> expected(ForeignSource source) {
    FileFormat format = source.table().format();
    // Glue's own columns do not describe Spark's placeholder, and need not describe a Delta table.
    boolean described = source.recorded().notInAthena().isEmpty() && format != FileFormat.DELTA;
    boolean allSettings = described && !format.isTableFormat();
    List<String> traits =
        source.recorded().traits().entrySet().stream()
            .filter(
                trait ->
                    switch (trait.getKey().split(" ", 2)[0]) {
                      case "location" -> source.byFiles();
                      case "column" -> described;
                      case "SerDe", "parameter", "partition", "field" -> allSettings;
                      default -> false;
                    })
            .map(trait -> trait.getKey() + " " + trait.getValue())
            .toList();
    return Json.start()
        .with("dataset", source.table().name())
        .with("database", source.table().database())
        .with("table", source.table().table())
        .with("all_settings", allSettings)
        .with("traits", traits)
        .end();
  }

  /** Takes the state that follows them. */
  static Map<String, Object> states(Environment environment, String next) {
    return Json.start()
        .with(FIRST, choice(List.of(when("$exists($source.table)", LOOK)), next))
        .with(
            LOOK,
            call(
                environment,
                "glue:getTable",
                Json.object(
                    "DatabaseName", jsonata("$source.database"), "Name", jsonata("$source.table")),
                assign("changes", CHANGES),
                VERDICT))
        .with(VERDICT, choice(List.of(when("$count($changes) > 0", CHANGED)), next))
        .with(
            CHANGED,
            fail(
                "SourceChanged",
                "$substring('Run lakewright add --refresh ' & $source.dataset & ', and generate. Unlike its record, '"
                    + " & $source.database & '.' & $source.table & ' has ' & $join($changes, '; '), 0, 8000)"))
        .end();
  }
}
