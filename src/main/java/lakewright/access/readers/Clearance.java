package lakewright.access.readers;

import static lakewright.schema.UnclassifiedColumns.UNCLASSIFIED;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Suggestions;
import lakewright.model.Column;
import lakewright.naming.Names;
import lakewright.spec.Kinds;
import lakewright.spec.ReaderSpec;
import lakewright.spec.Section;
import lakewright.spec.Text;

/** The PII classes that a reader may see. */
record Clearance(boolean everything, Set<String> classes) {
  /** Takes the classes that the project uses. */
  static Clearance of(Section reader, Set<String> known, Diagnostics problems) {
    List<Text> words = reader.get(ReaderSpec.SEES_PII);
    if (words.size() == 1 && Kinds.truth(words.get(0).value()).isPresent()) {
      return new Clearance(Kinds.truth(words.get(0).value()).orElseThrow(), Set.of());
    }
    Set<String> classes = new TreeSet<>();
    for (Text word : words) {
      String name = Names.fold(word.value()).strip();
      if (Kinds.truth(name).isPresent()) {
        problems.error(
            "invalid-value",
            word.at(),
            "\"" + word.value() + "\" cannot stand in a list of classes",
            "Write true alone for every class. Columns marked pii: true have the class pii.");
      } else if (name.equals(UNCLASSIFIED)) {
        problems.error(
            "invalid-value",
            word.at(),
            "only sees_pii: true sees a column that is not classified yet",
            "Give the column its class, or pii: false.");
      } else if (!known.contains(name)) {
        problems.warning(
            "unknown-pii-class",
            word.at(),
            "no column has the class \"" + word.value() + "\"",
            Suggestions.didYouMean(name, known));
      }
      classes.add(name);
    }
    return new Clearance(false, classes);
  }

  boolean allows(Collection<String> pii) {
    return everything || classes.containsAll(pii);
  }

  boolean covers(Clearance other) {
    return everything || (!other.everything && allows(other.classes));
  }

  /** What the reader sees of a table, whose columns go by the given names. */
  <T> VisibleColumns filter(List<T> columns, Function<T, String> name, Function<T, Column> source) {
    List<String> shown = new ArrayList<>();
    List<String> hidden = new ArrayList<>();
    Set<String> pii = new TreeSet<>();
    Set<String> lacking = new TreeSet<>();
    for (T column : columns) {
      List<String> own = source.apply(column).pii();
      if (allows(own)) {
        shown.add(name.apply(column));
        pii.addAll(own);
      } else {
        hidden.add(name.apply(column));
        lacking.addAll(lacking(own));
      }
    }
    shown.remove(ReadableTable.UNSEEN);
    boolean listed = !everything && !(pii.isEmpty() && hidden.isEmpty());
    return new VisibleColumns(
        List.copyOf(shown), List.copyOf(hidden), List.copyOf(pii), List.copyOf(lacking), listed);
  }

  List<String> lacking(List<String> pii) {
    return pii.stream().filter(name -> !allows(List.of(name))).toList();
  }

  /** The start of a remedy. */
  static String howToClear(List<String> lacking) {
    return lacking.contains(UNCLASSIFIED)
        ? "Give each new column its class, or pii: false"
        : "Add " + String.join(", ", lacking) + " to sees_pii";
  }
}
