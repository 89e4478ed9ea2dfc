package lakewright.naming;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** What becomes of a file's column names in the catalog and in Redshift. */
public final class ColumnNames {
  public static final int REDSHIFT_BYTES = 127;
  private static final int GLUE_BYTES = 255;
  private static final Set<String> REDSHIFT_SYSTEM_COLUMNS =
      Set.of("oid", "tableoid", "xmin", "cmin", "xmax", "cmax", "ctid", "insertxid", "deletexid");

  /** Every external table has these. */
  public static final Set<String> PSEUDOCOLUMNS = Set.of("$path", "$size", "$spectrum_oid");

  private ColumnNames() {}

  /** The name in a native table, which may differ because a load maps each column explicitly. */
  public static String inRedshift(String name) {
    String folded = Names.fold(name);
    return REDSHIFT_SYSTEM_COLUMNS.contains(folded)
        ? folded + "_"
        : Names.shorten(folded, REDSHIFT_BYTES, '_');
  }

  /** Why no table that reads by name can have this column, if that is so. */
  public static Optional<String> whyUnspellable(String name) {
    if (!Names.fits(name, GLUE_BYTES)) {
      return Optional.of("is longer than the " + GLUE_BYTES + " bytes that Glue allows");
    }
    if (Names.isPlain(name)) {
      return Optional.empty();
    }
    if (name.isBlank()) {
      return Optional.of("is blank");
    }
    if (name.chars().anyMatch(Character::isISOControl)) {
      return Optional.of("holds a line break or another control character");
    }
    if (PSEUDOCOLUMNS.contains(Names.fold(name))) {
      return Optional.of("is that of a pseudocolumn of external tables");
    }
    if (Placeholders.occurIn(Names.fold(name)) || Placeholders.occurIn(name)) {
      return Optional.of("holds a placeholder that is replaced when a script runs");
    }
    if (!Normalizer.isNormalized(name, Normalizer.Form.NFC)) {
      return Optional.of(
          "is in decomposed Unicode, which Terraform would compose into another name");
    }
    return Optional.empty();
  }

  /** The groups of names that are one name once case is folded. */
  public static List<List<String>> collisions(List<String> names) {
    Map<String, List<String>> byFolded = new LinkedHashMap<>();
    for (String name : names) {
      byFolded.computeIfAbsent(Names.fold(name), folded -> new ArrayList<>(1)).add(name);
    }
    return byFolded.values().stream().filter(group -> group.size() > 1).toList();
  }

  /** What to watch for in each name. */
  public static Map<String, List<String>> notes(List<String> names) {
    Map<String, List<String>> notes = new LinkedHashMap<>();
    for (String name : names) {
      List<String> found = new ArrayList<>();
      whyUnspellable(name).ifPresent(why -> found.add("the name " + why));
      if (!Names.isPlain(name)) {
        found.add("the name needs quotes in every query, and some Athena statements refuse it");
      }
      if (!inRedshift(name).equals(Names.fold(name))) {
        found.add("a native Redshift table names it " + inRedshift(name));
      }
      notes.put(name, found);
    }
    for (List<String> group : collisions(names)) {
      for (String name : group) {
        Objects.requireNonNull(notes.get(name))
            .add("catalogs fold case, so " + String.join(" and ", group) + " are one name");
      }
    }
    return notes;
  }
}
