package lakewright.resolve.view;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Finds what the table names in a query mean. */
final class QueryTables {
  private QueryTables() {}

  /** By the place where each is named, in the order of the text. Unknown ones are left out. */
  static Map<Dotted, Relation> find(Query query, Catalog catalog, Set<List<String>> uses) {
    Map<Dotted, Relation> found = new TreeMap<>(Comparator.comparingInt(Dotted::start));
    for (Outline.Stored table : query.outline().map(QueryTables::of).orElseGet(() -> scan(query))) {
      Optional<Relation> relation = catalog.find(table.name().parts(), uses);
      if (relation.isPresent()) {
        found.put(table.name(), relation.get());
      } else if (!table.mayUnnest()) {
        catalog.reportMissing(table.name(), uses);
      }
    }
    return found;
  }

  private static List<Outline.Stored> of(Outline outline) {
    return outline.blocks().stream()
        .flatMap(block -> block.inputs.stream())
        .filter(Outline.Stored.class::isInstance)
        .map(Outline.Stored.class::cast)
        .toList();
  }

  /** Without the grammar, any dotted name may be a table, and one in a schema of ours must be. */
  private static List<Outline.Stored> scan(Query query) {
    Tokens tokens = query.tokens();
    List<Outline.Stored> names = new ArrayList<>();
    Set<String> words = new HashSet<>();
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.startsPath(i) && !tokens.isDot(i + 1)) {
        words.add(tokens.get(i).name());
      }
    }
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.startsPath(i) && tokens.isDot(i + 1)) {
        Dotted name = tokens.path(i);
        // An alias stands alone somewhere, and a table's own name ends a name.
        boolean mayBeColumn =
            words.contains(name.first()) || !tokens.is(i - 1, "from", "join", ",");
        names.add(new Outline.Stored(name.last(), name, mayBeColumn));
      }
    }
    return names;
  }
}
