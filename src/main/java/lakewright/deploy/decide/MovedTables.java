package lakewright.deploy.decide;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import lakewright.deploy.look.ForeignReader;
import lakewright.deploy.steps.DeployFailure;
import lakewright.deploy.steps.Output;

/** Finds the tables of others that are no longer as their records have them. */
public final class MovedTables {
  private MovedTables() {}

  static List<Finding> of(Output output, Map<String, ForeignReader.Seen> account) {
    List<Finding> findings = new ArrayList<>();
    output
        .foreignTables()
        .forEach(
            (dataset, table) ->
                Optional.ofNullable(account.get(dataset))
                    .flatMap(
                        seen -> compare(dataset, table, seen, trait -> true, output.environment()))
                    .ifPresent(findings::add));
    return findings;
  }

  /** Fails if the job reads such a table, and could now get wrong values. */
  public static void requireFit(
      Output output, String job, Function<Output.ForeignTable, ForeignReader.Seen> account) {
    for (Map.Entry<String, Output.ForeignTable> entry : output.foreignTables().entrySet()) {
      Output.ForeignTable table = entry.getValue();
      Optional<Finding> moved =
          Optional.ofNullable(table.jobs().get(job))
              .flatMap(
                  reads ->
                      compare(
                          entry.getKey(),
                          table,
                          account.apply(table),
                          trait -> matters(trait, table, reads),
                          output.environment()));
      if (moved.isPresent()) {
        throw new DeployFailure(job + " was not run, because it could load wrong values.")
            .and(moved.get().lines());
      }
    }
  }

  /** A new column is harmless, and so is a move that the job follows. */
  private static boolean matters(String trait, Output.ForeignTable table, Output.Reads reads) {
    if (trait.startsWith("column ") || trait.startsWith("field ")) {
      return table.traits().containsKey(trait);
    }
    return !trait.equals("location") || reads == Output.Reads.FILES;
  }

  private static Optional<Finding> compare(
      String dataset,
      Output.ForeignTable table,
      ForeignReader.Seen seen,
      Predicate<String> matters,
      String environment) {
    String name = table.database() + "." + table.table();
    if (!seen.failure().isEmpty()) {
      return Optional.of(
          Finding.of(
              Finding.Severity.DRIFT,
              Finding.Kind.FOREIGN_TABLE,
              name,
              name + ", which " + dataset + " reads, cannot be used: " + seen.failure(),
              "Its owner defines it. If it has gone for good, remove the dataset, or limit it with environments."));
    }
    Set<String> traits = new LinkedHashSet<>(table.traits().keySet());
    traits.addAll(seen.traits().keySet());
    traits.removeIf(matters.negate());
    List<String> differences = new ArrayList<>();
    for (String trait : traits) {
      String recorded = table.traits().get(trait);
      String found = seen.traits().get(trait);
      if (recorded == null) {
        differences.add(trait + " " + found + " is only in the account");
      } else if (found == null) {
        differences.add(trait + " " + recorded + " is missing in the account");
      } else if (!recorded.equals(found)) {
        differences.add(
            trait + " is " + found + " in the account, and " + recorded + " in the output");
      }
    }
    return differences.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Finding.of(
                    Finding.Severity.DRIFT,
                    Finding.Kind.FOREIGN_TABLE,
                    name,
                    name + " has moved on from the record of " + dataset,
                    "Run lakewright add --refresh "
                        + dataset
                        + " --env "
                        + (table.fedBy().isEmpty() ? environment : table.fedBy())
                        + ", give any new column its class, and generate.")
                .detailed(differences));
  }
}
