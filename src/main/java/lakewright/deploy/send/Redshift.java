package lakewright.deploy.send;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import lakewright.aws.SqlEngine;
import lakewright.naming.Names;
import lakewright.render.Sql;

/** The warehouse, for the statements that Lakewright words itself and those that it bundles. */
public record Redshift(Sender sender, SqlEngine engine) {
  private static final int MOST_STATEMENTS = 40;
  private static final int MOST_BYTES = 100_000;

  public void query(String query, Consumer<List<String>> reader) {
    engine.rows(sender.run(engine, SqlEngine.Request.alone(query)), reader);
  }

  public void query(Sql query, Consumer<List<String>> reader) {
    query(query.toString(), reader);
  }

  public List<List<String>> rows(Sql query) {
    List<List<String>> rows = new ArrayList<>();
    query(query, rows::add);
    return rows;
  }

  public void alone(String statement) {
    sender.run(engine, SqlEngine.Request.alone(statement));
  }

  public void transaction(List<String> statements) {
    sender.run(engine, SqlEngine.Request.together(statements));
  }

  /** Runs the groups in order, in as few transactions as hold them. No group is split. */
  public void transactions(List<List<String>> groups) {
    packed(groups, 0).forEach(this::transaction);
  }

  /** Joins consecutive groups up to the Data API's limits, less some places that are kept free. */
  public static List<List<String>> packed(List<List<String>> groups, int keptFree) {
    List<List<String>> packs = new ArrayList<>();
    for (List<String> group : groups) {
      if (packs.isEmpty() || !fit(packs.get(packs.size() - 1), group, keptFree)) {
        packs.add(new ArrayList<>());
      }
      packs.get(packs.size() - 1).addAll(group);
    }
    return packs;
  }

  static boolean fit(List<String> some, List<String> more, int keptFree) {
    return some.size() + more.size() + keptFree <= MOST_STATEMENTS
        && Stream.concat(some.stream(), more.stream()).mapToInt(Names::bytes).sum() <= MOST_BYTES;
  }
}
