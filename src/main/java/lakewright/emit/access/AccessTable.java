package lakewright.emit.access;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import lakewright.model.Deployment;
import lakewright.model.Environment;
import lakewright.model.Governance;
import lakewright.model.ReaderAccess;
import lakewright.model.Writer;
import lakewright.naming.Names;
import lakewright.render.Lines;

/** The text of access.csv. */
final class AccessTable {
  private static final String HEADER =
      "reader,principal,account,entry,object,route,enforced_by,iam_role,columns,withheld,pii,basis,members\n";

  /** A spreadsheet's cell holds 32,767 characters, so a longer list continues in another row. */
  private static final int LONGEST_CELL = 32_000;

  private static final String FORMULA_STARTS = "=+-@";

  private final StringBuilder text = new StringBuilder(HEADER);

  /** Most readers of a table see the same columns, so each list is spelled once. */
  private final Map<List<String>, List<String>> cellsByList = new HashMap<>();

  private AccessTable() {}

  /**
   * One way to one entry.
   *
   * @param route the cells from reader to iam_role
   */
  private record Row(
      List<String> route,
      List<String> columns,
      List<String> withheld,
      List<String> pii,
      List<String> members) {}

  static String of(Deployment deployment) {
    Environment environment = deployment.environment();
    AccessTable table = new AccessTable();
    deployment.access().readers().forEach(access -> table.append(row(access, environment)));
    for (Writer writer : deployment.access().writers()) {
      writer.targets().forEach(target -> table.append(row(writer, target, environment)));
    }
    return table.text.toString();
  }

  private static Row row(ReaderAccess access, Environment environment) {
    return new Row(
        List.of(
            access.reader(),
            access.principal(),
            access.account(),
            access.entry(),
            access.object(),
            Names.of(access.route()),
            access.route().isInsideRedshift() ? "redshift" : Names.of(environment.governance()),
            access.iamRole()),
        access.columns().isEmpty() ? List.of("*") : access.columns(),
        access.hidden(),
        access.pii(),
        access.members());
  }

  private static Row row(Writer writer, Writer.Target target, Environment environment) {
    return new Row(
        List.of(
            writer.name(),
            writer.roleArn(),
            environment.account(),
            target.entry(),
            target.table(),
            "write",
            Names.of(target.inS3Tables() ? environment.governance() : Governance.IAM),
            writer.roleArn()),
        writer.reads() ? target.columns() : List.of(),
        writer.reads() ? List.of() : target.columns(),
        writer.reads() ? target.pii() : List.of(),
        List.of());
  }

  private void append(Row row) {
    List<String> shown = cells(row.columns());
    List<String> hidden = cells(row.withheld());
    List<String> members = cells(row.members());
    String pii = cell(String.join(" ", parts(row.pii())));
    for (int line = 0;
        line < Math.max(members.size(), Math.max(shown.size(), hidden.size()));
        line++) {
      row.route().forEach(value -> text.append(cell(value)).append(','));
      text.append(
              String.join(
                  ",", at(line, shown), at(line, hidden), pii, "declared", at(line, members)))
          .append('\n');
    }
  }

  private static String at(int line, List<String> cells) {
    return line < cells.size() ? cells.get(line) : "";
  }

  private List<String> cells(List<String> names) {
    return cellsByList.computeIfAbsent(
        names, unused -> parts(names).stream().map(AccessTable::cell).toList());
  }

  /** A list is itself a line of CSV, with spaces in place of commas. */
  private static List<String> parts(List<String> names) {
    List<String> parts = new ArrayList<>();
    StringJoiner cell = new StringJoiner(" ");
    for (String name : names) {
      if (cell.length() + name.length() > LONGEST_CELL) {
        parts.add(cell.toString());
        cell = new StringJoiner(" ");
      }
      cell.add(Names.isPlain(name) || name.equals("*") ? name : quoted(name));
    }
    parts.add(cell.toString());
    return parts;
  }

  private static String cell(String value) {
    String line = Lines.single(value);
    boolean formula = !line.isBlank() && FORMULA_STARTS.indexOf(line.strip().charAt(0)) >= 0;
    String text = formula ? "'" + line : line;
    return text.contains(",") || text.contains("\"") || text.contains(";") ? quoted(text) : text;
  }

  private static String quoted(String text) {
    return "\"" + text.replace("\"", "\"\"") + "\"";
  }
}
