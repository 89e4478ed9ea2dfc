package lakewright.resolve.iam;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lakewright.model.Policy;
import lakewright.model.Policy.Condition;
import lakewright.model.Policy.Statement;
import lakewright.render.Json;

/** Splits statements into managed policies that IAM can hold, without ever widening one. */
public final class PolicyPacker {
  public static final int POLICY_CHARACTERS = 6144;
  public static final int POLICIES_OF_A_ROLE = 10;

  /** Room for the document's frame, for numbered sids and for an id that Terraform fills in. */
  private static final int ROOM = POLICY_CHARACTERS - 160;

  private final List<Policy> policies = new ArrayList<>();
  private final List<Statement> open = new ArrayList<>();
  private int used;

  private PolicyPacker() {}

  public static List<Policy> pack(List<Statement> statements) {
    PolicyPacker packer = new PolicyPacker();
    statements.forEach(packer::add);
    packer.close();
    return packer.policies;
  }

  /** As IAM measures: without the white space between tokens. */
  public static int size(Statement statement) {
    return Json.minified(statement.document()).length() + 1;
  }

  private void add(Statement statement) {
    List<String> items = items(statement);
    int frame = size(with(statement, items.subList(0, 1))) - size(items.get(0));
    int start = 0;
    while (start < items.size()) {
      int end = start;
      int size = frame;
      while (end < items.size()
          && (used + size + size(items.get(end)) <= ROOM || (used == 0 && end == start))) {
        size += size(items.get(end++));
      }
      if (end > start) {
        open.add(with(statement, items.subList(start, end)));
        used += size;
      }
      if (end < items.size()) {
        close();
      }
      start = end;
    }
  }

  private void close() {
    Map<String, Integer> seen = new HashMap<>();
    List<Statement> named = new ArrayList<>();
    for (Statement statement : open) {
      int number = seen.merge(statement.sid(), 1, Integer::sum);
      named.add(
          new Statement(
              statement.sid() + (number > 1 ? "Part" + number : ""),
              statement.principals(),
              statement.actions(),
              statement.resources(),
              statement.conditions()));
    }
    if (!named.isEmpty()) {
      policies.add(new Policy(named));
    }
    open.clear();
    used = 0;
  }

  private static int size(String item) {
    return Json.minified(item).length() + 1;
  }

  /** A statement on one resource divides by the values of its last condition. */
  private static boolean dividesByCondition(Statement statement) {
    return statement.resources().size() == 1 && !statement.conditions().isEmpty();
  }

  private static List<String> items(Statement statement) {
    List<Condition> conditions = statement.conditions();
    return dividesByCondition(statement)
        ? conditions.get(conditions.size() - 1).values()
        : statement.resources();
  }

  private static Statement with(Statement statement, List<String> items) {
    List<Condition> conditions = new ArrayList<>(statement.conditions());
    if (!dividesByCondition(statement)) {
      return new Statement(
          statement.sid(), statement.principals(), statement.actions(), items, conditions);
    }
    Condition last = conditions.remove(conditions.size() - 1);
    conditions.add(new Condition(last.operator(), last.key(), items));
    return new Statement(
        statement.sid(),
        statement.principals(),
        statement.actions(),
        statement.resources(),
        conditions);
  }
}
