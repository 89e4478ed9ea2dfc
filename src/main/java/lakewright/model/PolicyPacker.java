package lakewright.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import lakewright.model.Policy.Condition;
import lakewright.model.Policy.Statement;
import lakewright.render.Json;

/**
 * Splits statements into managed policies that IAM can hold, without ever widening one.
 *
 * <p>Filling each policy to the brim would let one more dataset push something out of every later
 * policy. So a policy ends, once it is full enough, before the item whose text ranks lowest. That
 * place seldom depends on what comes earlier.
 */
public final class PolicyPacker {
  public static final int POLICY_CHARACTERS = 6144;
  public static final int POLICIES_OF_A_ROLE = 10;

  /** Room for the document's frame and for an id that Terraform fills in. */
  private static final int ROOM = POLICY_CHARACTERS - 100;

  private static final int NUMBERED_SID = "Part99".length();

  /** How full a policy must be, in percent. A role near its quota gives up slack to fit. */
  private static final List<Integer> LEAST_FILLS = List.of(60, 75, 90, 100);

  /**
   * A resource or condition value.
   *
   * @param companions what must stand in the same statement, for it to make sense alone
   * @param frame the size of its statement without any items
   */
  private record Item(
      Statement statement,
      String text,
      int size,
      List<String> companions,
      boolean first,
      int frame) {
    /** The start of a statement is the best place for a cut. */
    long rank() {
      long scattered =
          new SplittableRandom(first ? statement.sid().hashCode() : text.hashCode()).nextInt();
      return first ? scattered - (1L << Integer.SIZE) : scattered;
    }
  }

  private PolicyPacker() {}

  public static List<Policy> pack(List<Statement> statements) {
    List<Item> items = new ArrayList<>();
    statements.forEach(statement -> items.addAll(itemsOf(statement)));
    List<List<Item>> parts = List.of();
    for (int percent : LEAST_FILLS) {
      parts = divide(items, ROOM * percent / 100);
      if (parts.size() <= POLICIES_OF_A_ROLE) {
        break;
      }
    }
    return parts.stream().map(PolicyPacker::policy).toList();
  }

  /** As IAM measures: without the white space between tokens. */
  public static int size(Statement statement) {
    return Json.minified(statement.document()).length() + 1;
  }

  private static List<List<Item>> divide(List<Item> items, int least) {
    List<List<Item>> parts = new ArrayList<>();
    int start = 0;
    while (start < items.size()) {
      int end = end(items, start, least);
      parts.add(items.subList(start, end));
      start = end;
    }
    return parts;
  }

  private static int end(List<Item> items, int start, int least) {
    Set<String> inStatement = new HashSet<>();
    int used = 0;
    int best = 0;
    for (int next = start; next < items.size(); next++) {
      Item item = items.get(next);
      if (used >= least && (best == 0 || item.rank() < items.get(best).rank())) {
        best = next;
      }
      if (item.first() || next == start) {
        inStatement.clear();
        used += item.frame();
      }
      used += item.size();
      for (String companion : item.companions()) {
        used += inStatement.add(companion) ? size(companion) : 0;
      }
      if (used > ROOM && next > start) {
        return best == 0 ? next : best;
      }
    }
    return items.size();
  }

  private static Policy policy(List<Item> items) {
    List<Statement> statements = new ArrayList<>();
    Set<String> part = new HashSet<>();
    for (int i = 0; i < items.size(); i++) {
      Item item = items.get(i);
      part.add(item.text());
      part.addAll(item.companions());
      if (i + 1 == items.size() || items.get(i + 1).first()) {
        statements.add(
            with(
                item.statement(),
                texts(item.statement()).stream().filter(part::contains).toList()));
        part.clear();
      }
    }
    return Policy.withUniqueSids(statements);
  }

  /** A Glue table takes its ancestors along: linters refuse a statement that lacks a level. */
  private static List<Item> itemsOf(Statement statement) {
    List<String> texts = texts(statement);
    Set<String> all = new HashSet<>(texts);
    Map<String, List<String>> companions = new LinkedHashMap<>();
    texts.forEach(
        text ->
            companions.put(text, GlueArns.ancestors(text).stream().filter(all::contains).toList()));
    List.copyOf(companions.values()).forEach(ancestors -> ancestors.forEach(companions::remove));
    int frame = size(with(statement, texts.subList(0, 1))) - size(texts.get(0)) + NUMBERED_SID;
    List<Item> items = new ArrayList<>();
    companions.forEach(
        (text, along) ->
            items.add(new Item(statement, text, size(text), along, items.isEmpty(), frame)));
    return items;
  }

  private static int size(String item) {
    return Json.minified(item).length() + 1;
  }

  /** A statement on one resource divides by the values of its last condition. */
  private static boolean dividesByCondition(Statement statement) {
    return statement.resources().size() == 1 && !statement.conditions().isEmpty();
  }

  private static List<String> texts(Statement statement) {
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
