package lakewright.verify;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import lakewright.model.Bootstrap;
import lakewright.model.Warehouse;

/**
 * Fills in the ids that only Terraform knows. Each stand-in is one id in the whole environment: the
 * one with which most generated rights are found. So a wildcard or a second id still shows.
 */
final class LookedUpIds {
  private static final Pattern ID = Pattern.compile("[\\w-]+");

  /** For each ARN with a stand-in, how many rights each real ARN accounts for. */
  private final Map<String, Map<String, Integer>> votes = new TreeMap<>();

  void observe(Set<Right> wanted, Set<Right> held) {
    for (Right right : wanted) {
      String standIn = right.resource().toString();
      if (Bootstrap.isKey(standIn) || Warehouse.isLookedUp(standIn)) {
        String head = standIn.substring(0, standIn.lastIndexOf('/') + 1);
        Map<String, Integer> counts = votes.computeIfAbsent(standIn, unused -> new TreeMap<>());
        for (Right other : held) {
          String arn = other.resource().toString();
          if (arn.startsWith(head)
              && ID.matcher(arn.substring(head.length())).matches()
              && !arn.equals(standIn)
              && other.covers(right.on(other.resource()))
              && !wanted.contains(right.on(other.resource()))) {
            counts.merge(arn, 1, Integer::sum);
          }
        }
      }
    }
  }

  /**
   * Where no id was seen, it gives one that no policy holds: a document that was attached with the
   * stand-in still in it grants nothing, and must not match.
   */
  String filledIn(String arn) {
    Map<String, Integer> counts = votes.get(arn);
    return counts == null
        ? arn
        : winner(counts).orElse(arn.substring(0, arn.lastIndexOf('/') + 1) + "<its id>");
  }

  List<String> chosen() {
    return votes.values().stream().flatMap(counts -> winner(counts).stream()).toList();
  }

  private static Optional<String> winner(Map<String, Integer> counts) {
    return counts.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
  }
}
