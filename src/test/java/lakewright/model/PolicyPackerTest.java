package lakewright.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import lakewright.model.Policy.Condition;
import lakewright.model.Policy.Statement;
import org.junit.jupiter.api.Test;

class PolicyPackerTest {
  @Test
  void packingNeitherLosesNorAddsARight() {
    Random random = new Random(1);
    for (int trial = 0; trial < 60; trial++) {
      List<Statement> statements =
          reading(names(random, 1 + random.nextInt(400), 1 + random.nextInt(900)));
      List<Policy> policies = PolicyPacker.pack(statements);
      assertThat(policies.stream().flatMap(policy -> rights(policy.statements()).stream()).toList())
          .isEqualTo(rights(statements));
      for (Policy policy : policies) {
        assertThat(policy.size()).isLessThanOrEqualTo(6144);
        assertThat(policy.statements()).extracting(Statement::sid).doesNotHaveDuplicates();
      }
    }
  }

  @Test
  void oneMoreDatasetSeldomMovesAnything() {
    Random random = new Random(2);
    int trials = 400;
    int unmoved = 0;
    long moves = 0;
    for (int trial = 0; trial < trials; trial++) {
      SortedSet<String> names = names(random, 50 + random.nextInt(200), 20);
      Map<String, Integer> before = places(names);
      names.addAll(names(random, 1, 20));
      Map<String, Integer> after = places(names);
      long moved =
          before.keySet().stream()
              .filter(right -> !before.get(right).equals(after.get(right)))
              .count();
      unmoved += moved == 0 ? 1 : 0;
      moves += moved;
    }
    assertThat(moves).isLessThan(trials * 10L);
    assertThat(unmoved).isGreaterThan(trials * 4 / 5);
  }

  @Test
  void eachPartOfAGlueStatementNamesItsTablesAncestors() {
    String glue = "arn:aws:glue:us-east-1:123456789012:";
    List<String> ancestors =
        each(
            new TreeSet<>(
                List.of(
                    "catalog",
                    "catalog/s3tablescatalog",
                    "catalog/s3tablescatalog/b",
                    "database/s3tablescatalog/b/n")),
            glue,
            "");
    List<String> tables =
        each(names(new Random(3), 200, 20), glue + "table/s3tablescatalog/b/n/", "");
    List<String> resources = Stream.concat(ancestors.stream(), tables.stream()).toList();
    List<Policy> policies =
        PolicyPacker.pack(
            List.of(
                new Statement("Read", Map.of(), List.of("glue:GetTable"), resources, List.of())));
    List<String> packed = new ArrayList<>();
    for (Policy policy : policies) {
      List<String> part = policy.statements().get(0).resources();
      assertThat(part.subList(0, 4)).isEqualTo(ancestors);
      assertThat(policy.size()).isLessThanOrEqualTo(6144);
      packed.addAll(part.subList(4, part.size()));
    }
    assertThat(packed).isEqualTo(tables);
  }

  private static Map<String, Integer> places(SortedSet<String> names) {
    Map<String, Integer> places = new HashMap<>();
    List<Policy> policies = PolicyPacker.pack(reading(names));
    for (int i = 0; i < policies.size(); i++) {
      for (String right : rights(policies.get(i).statements())) {
        places.put(right, i);
      }
    }
    return places;
  }

  private static SortedSet<String> names(Random random, int count, int longest) {
    SortedSet<String> names = new TreeSet<>();
    while (names.size() < count) {
      names.add(
          Integer.toString(random.nextInt(1 << 30), 36) + "x".repeat(random.nextInt(longest)));
    }
    return names;
  }

  private static List<Statement> reading(SortedSet<String> names) {
    Condition prefixes = new Condition("StringLike", "s3:prefix", each(names, "sales/", "/*"));
    return List.of(
        new Statement(
            "Read",
            Map.of(),
            List.of("s3:ListBucket"),
            List.of("arn:aws:s3:::acme-lake"),
            List.of(prefixes)),
        new Statement(
            "Read",
            Map.of(),
            List.of("glue:GetTable"),
            each(names, "arn:aws:glue:us-east-1:123456789012:table/sales/", ""),
            List.of()),
        new Statement(
            "Read",
            Map.of(),
            List.of("s3:GetObject"),
            each(names, "arn:aws:s3:::acme-lake/sales/", "/*"),
            List.of()));
  }

  private static List<String> each(SortedSet<String> names, String before, String after) {
    return names.stream().map(name -> before + name + after).toList();
  }

  private static List<String> rights(List<Statement> statements) {
    List<String> rights = new ArrayList<>();
    for (Statement statement : statements) {
      List<String> values =
          statement.conditions().isEmpty() ? List.of("") : statement.conditions().get(0).values();
      for (String resource : statement.resources()) {
        values.forEach(value -> rights.add(statement.actions() + resource + " " + value));
      }
    }
    return rights;
  }
}
