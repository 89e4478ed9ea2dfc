package lakewright.diff;

import static lakewright.render.Markdown.code;
import static lakewright.render.Markdown.codes;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lakewright.diff.Finding.Told;
import lakewright.model.Column;
import lakewright.model.FileFormat;
import lakewright.model.Load;
import lakewright.model.Table;
import lakewright.render.Markdown;
import lakewright.spec.ColumnSpec;
import lakewright.spec.DatasetSpec;
import lakewright.spec.EntryKind;
import lakewright.spec.EntrySpec;
import lakewright.spec.Key;
import lakewright.spec.Setting;
import lakewright.types.Widening;

/**
 * Says which datasets come and go, and what happens to their columns, which samples can change too.
 */
final class DatasetChanges {
  private static final String COLUMNS = DatasetSpec.COLUMNS.name();

  private final Subject subject;
  private final List<Finding> findings = new ArrayList<>();

  private DatasetChanges(String name) {
    this.subject = Subject.of(EntryKind.DATASETS, name);
  }

  /** Leaves out what a line on one of the dataset's stored tables has told. */
  static List<Finding> find(Comparison comparison, Set<Told> told) {
    List<Finding> findings = new ArrayList<>();
    for (Pair<Table> dataset : comparison.datasets()) {
      DatasetChanges changes = new DatasetChanges(dataset.key());
      if (dataset.isOnBothSides()) {
        changes.compare(dataset);
      } else if (dataset.after().isPresent()) {
        changes.arrives(
            dataset.latest(), comparison.ours().deployment().jobs().loads().find(dataset.key()));
      } else {
        changes.leaves(dataset.latest());
      }
      changes.findings.stream()
          .filter(finding -> finding.tells().isEmpty() || !told.contains(finding.tells().get(0)))
          .forEach(findings::add);
    }
    return findings;
  }

  private void arrives(Table table, Optional<Load> load) {
    List<String> pii =
        table.allColumns().stream()
            .filter(column -> !column.pii().isEmpty())
            .map(Column::catalogName)
            .toList();
    String text =
        "new, as "
            + code(table.shown())
            + " with "
            + Comparison.named(Comparison.columnNames(table))
            + (pii.isEmpty() ? ". None is marked as PII" : ". PII in " + codes(pii))
            + load.map(each -> ". Loaded into Redshift by " + Setting.written(each.mode()))
                .orElse("");
    findings.add(new Finding(Topic.RESOURCES, subject, text + ".").telling());
  }

  private void leaves(Table table) {
    findings.add(
        new Finding(
                Topic.DATA_AT_RISK,
                subject,
                "removed."
                    + table.match(files -> " Its files stay.", iceberg -> "", inRedshift -> ""))
            .telling());
  }

  private void compare(Pair<Table> dataset) {
    Table before = dataset.before().orElseThrow();
    Table after = dataset.latest();
    if (!before.name().equals(after.name())) {
      Finding line =
          new Finding(Topic.SCHEMA, subject, "renamed from " + code(before.name()) + ".")
              .telling(EntrySpec.RENAMED_FROM.name());
      // Naming the table is how a renamed dataset keeps it.
      findings.add(
          before.table().equals(after.table()) ? line.telling(DatasetSpec.TABLE.name()) : line);
    }
    Map<String, String> renamed = Comparison.renamedColumns(dataset);
    Map<String, Column> former = new LinkedHashMap<>();
    for (Column column : before.allColumns()) {
      former.put(renamed.getOrDefault(column.catalogName(), column.catalogName()), column);
    }
    List<Column> columns = after.allColumns();
    List<String> formerNames = List.copyOf(former.keySet());
    List<String> names = columns.stream().map(Column::catalogName).toList();
    boolean sameNames = names.equals(formerNames);
    if (!sameNames) {
      Pair.without(formerNames, names).forEach(this::loses);
      gains(columns.stream().filter(column -> !former.containsKey(column.catalogName())).toList());
    }
    for (Column column : columns) {
      Column was = former.get(column.catalogName());
      if (was != null) {
        compare(was, column);
      }
    }
    if (!sameNames) {
      compareOrder(formerNames, names, after);
    }
  }

  private void loses(String column) {
    findings.add(
        new Finding(Topic.DATA_AT_RISK, subject, "loses the column " + code(column) + ".")
            .telling(COLUMNS, column)
            .tellingItems(DatasetSpec.DROP_COLUMNS.name(), List.of(column)));
  }

  private void gains(List<Column> added) {
    if (added.isEmpty()) {
      return;
    }
    String columns =
        added.stream()
            .map(
                column ->
                    code(column.catalogName())
                        + " ("
                        + Markdown.text(column.stored().toString())
                        + (column.pii().isEmpty() ? "" : ", " + classes(column))
                        + ")")
            .collect(Collectors.joining(", "));
    Finding finding = new Finding(Topic.SCHEMA, subject, "gains " + columns + ".");
    for (Column column : added) {
      for (Key<?> key : List.of(ColumnSpec.TYPE, ColumnSpec.IN_FILES, ColumnSpec.SKIP)) {
        finding = finding.telling(COLUMNS, column.name(), key.name());
      }
      // "pii: false" on a new column keeps its own line, among those on PII.
      if (!column.pii().isEmpty()) {
        finding = finding.telling(COLUMNS, column.name(), ColumnSpec.PII.name());
      }
    }
    findings.add(finding);
  }

  private void compare(Column before, Column after) {
    String name = after.catalogName();
    if (!before.catalogName().equals(name)) {
      findings.add(
          new Finding(
                  Topic.SCHEMA,
                  subject,
                  "the column " + code(before.catalogName()) + " is renamed " + code(name) + ".")
              .telling(COLUMNS, name, EntrySpec.RENAMED_FROM.name()));
    }
    if (!before.stored().toString().equals(after.stored().toString())) {
      boolean safe = Widening.isSafe(before.stored(), after.stored());
      findings.add(
          new Finding(
                  safe ? Topic.SCHEMA : Topic.DATA_AT_RISK,
                  subject,
                  code(name)
                      + (safe ? " widens" : " narrows")
                      + " from "
                      + code(before.stored().toString())
                      + " to "
                      + code(after.stored().toString())
                      + ".")
              .telling(COLUMNS, name, ColumnSpec.TYPE.name())
              .tellingItems(DatasetSpec.NARROW_COLUMNS.name(), List.of(name)));
    }
    if (!before.pii().equals(after.pii())) {
      findings.add(
          new Finding(
                  after.pii().containsAll(before.pii()) ? Topic.ACCESS : Topic.ACCESS_TO_PII,
                  subject,
                  code(name) + " was " + classes(before) + " and is now " + classes(after) + ".")
              .telling(COLUMNS, name, ColumnSpec.PII.name()));
    }
  }

  /** CSV is read by position, so there a new order, or a column put in between, shifts values. */
  private void compareOrder(List<String> before, List<String> after, Table table) {
    boolean byPosition =
        table.match(
            files -> files.format() == FileFormat.CSV, iceberg -> false, inRedshift -> false);
    List<String> kept = Pair.without(before, Pair.without(before, after));
    if (!kept.equals(Pair.without(after, Pair.without(after, before)))) {
      findings.add(
          new Finding(
              byPosition ? Topic.DATA_AT_RISK : Topic.SCHEMA,
              subject,
              "the columns are in another order: "
                  + codes(after)
                  + "."
                  + (byPosition ? " " + Consequences.OLD_FILES_TOO : "")));
    }
  }

  private static String classes(Column column) {
    return column.pii().isEmpty() ? "not PII" : "PII of class " + codes(column.pii());
  }
}
