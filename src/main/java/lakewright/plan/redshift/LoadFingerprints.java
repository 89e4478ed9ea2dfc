package lakewright.plan.redshift;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lakewright.model.Decoding;
import lakewright.model.LakeTable;
import lakewright.model.Load;
import lakewright.model.history.Change;
import lakewright.model.history.History;
import lakewright.model.history.Migration;
import lakewright.model.history.ObjectKind;
import lakewright.plan.Bookmark;
import lakewright.render.Sql;

/** Hashes what decides a load's rows. When the hash changes, the next run reads everything. */
public final class LoadFingerprints {

  /** By dataset. Undoing such a change restores the spec, but not the stored values. */
  private final Map<String, Long> changesThatNeedValues = new HashMap<>();

  public LoadFingerprints(History history) {
    for (History.Entry entry : history.entries()) {
      entry
          .timeline()
          .as(ObjectKind.NATIVE_TABLE)
          .ifPresent(
              table ->
                  changesThatNeedValues.merge(
                      entry.origin().name(),
                      table.migrations().stream().filter(LoadFingerprints::needsValues).count(),
                      Long::sum));
    }
  }

  private static boolean needsValues(Migration<?> migration) {
    List<Change> changes = migration.changes();
    return !Change.only(Change.ColumnAdded.class, changes).isEmpty()
        || !Change.only(Change.KeyChanged.class, changes).isEmpty()
        || !Change.only(Change.Retired.class, changes).isEmpty();
  }

  public String of(Load load) {
    LakeTable source = load.source();
    List<Object> parts =
        List.of(
            load.mode(),
            source.location(),
            source.partitioning().layout(),
            source.format(),
            source.decoding().lines().flatMap(Decoding.Lines::csv),
            source.decoding().fields().stream()
                .map(field -> field.names() + " " + field.spelling())
                .toList(),
            Staging.expressions(load),
            // A longer VARCHAR changes no stored value.
            load.target().columns().stream()
                .map(column -> column.type().kind() + " " + column.type().scale())
                .toList(),
            LoadSteps.quotedNames(load.key()),
            LoadSteps.quotedNames(load.latestBy()),
            load.ties(),
            load.deletes().map(Upserts::isDelete).orElse(Sql.EMPTY),
            load.window().map(Duration::toSeconds).orElse(0L),
            changesThatNeedValues.getOrDefault(load.name(), 0L));
    return Bookmark.fingerprintOf(parts);
  }
}
