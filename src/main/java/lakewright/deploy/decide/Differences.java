package lakewright.deploy.decide;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lakewright.deploy.look.Found;
import lakewright.deploy.look.TypeNames;
import lakewright.deploy.steps.Shape;
import lakewright.deploy.steps.TrackedObject;
import lakewright.naming.Names;
import lakewright.render.Json;

/** How a table, view or schema in the account differs from what the output describes. */
record Differences(TrackedObject object, Shape shape, Found found) {
  private static final String NOT_NULL = " NOT NULL";
  private static final Pattern SIZED = Pattern.compile("(VARCHAR|VARBYTE)\\((\\d+)\\)");

  /** A column that is not alike on both sides. A side that lacks it has empty text. */
  record Column(String name, String ours, String theirs) {
    /** More room for text, and a rule about NULL, can make a load fail but never lose a value. */
    boolean isHarmless() {
      Matcher our = SIZED.matcher(type(ours));
      Matcher their = SIZED.matcher(type(theirs));
      return type(ours).equals(type(theirs))
          || (our.matches()
              && their.matches()
              && our.group(1).equals(their.group(1))
              && Integer.parseInt(our.group(2)) < Integer.parseInt(their.group(2)));
    }

    boolean mayNarrow() {
      return !ours.isEmpty() && !theirs.isEmpty() && !isHarmless();
    }

    String described() {
      if (ours.isEmpty()) {
        return name + " " + theirs + " is only in the account";
      }
      return theirs.isEmpty()
          ? name + " " + ours + " is missing in the account"
          : name + " is " + theirs + " in the account, and " + ours + " in the output";
    }

    /** The settings that would give the spec's column the account's definition. */
    String settings() {
      if (theirs.isEmpty()) {
        return "skip: true";
      }
      List<String> settings = new ArrayList<>();
      Matcher our = SIZED.matcher(type(ours));
      Matcher their = SIZED.matcher(type(theirs));
      if (!type(ours).equals(type(theirs))) {
        settings.add(
            our.matches() && their.matches() && our.group(1).equals(their.group(1))
                ? "length: " + their.group(2)
                : "type: " + Json.minified(type(theirs).toLowerCase(Locale.ROOT)));
      }
      if (ours.endsWith(NOT_NULL) != theirs.endsWith(NOT_NULL)) {
        settings.add("not_null: " + theirs.endsWith(NOT_NULL));
      }
      if (ours.isEmpty()) {
        settings.add("in_files: false");
      }
      return String.join(", ", settings);
    }

    private static String type(String definition) {
      return definition.replace(NOT_NULL, "");
    }
  }

  /** Loads and grants name their columns, so the order does not count. */
  List<Column> columns() {
    if (object.kind() != found.kind()) {
      return List.of();
    }
    Set<String> names = new LinkedHashSet<>(shape.columns().keySet());
    names.addAll(found.columns().keySet());
    return names.stream()
        .map(
            name ->
                new Column(
                    name,
                    spelled(shape.columns().getOrDefault(name, "")),
                    found.columns().getOrDefault(name, "")))
        .filter(column -> !column.ours.equals(column.theirs))
        .toList();
  }

  List<String> described() {
    return Stream.concat(inKind().stream(), columns().stream().map(Column::described)).toList();
  }

  boolean none() {
    return described().isEmpty();
  }

  /** Whether a load, a change or a grant could now lose or expose data. */
  boolean endangerData() {
    return inKind().isPresent() || !columns().stream().allMatch(Column::isHarmless);
  }

  /** Says which lines of spec would describe the table as it is. */
  List<String> remedyInSpec() {
    if (columns().isEmpty()) {
      return List.of();
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        "Or match it, under the dataset "
            + object.name()
            + " in "
            + object.spec()
            + ", generate, and apply with --adopt "
            + object.name()
            + ":");
    lines.add("  columns:");
    for (Column column : columns()) {
      lines.add(
          "    "
              + inSpec(column)
              + ": {"
              + column.settings()
              + "}"
              + (column.ours.isEmpty()
                  ? "  # loads empty it unless the files have it; give it pii: if need be"
                  : ""));
    }
    // The records hold the former types, whether or not any account has got them.
    List<String> narrowed = columns().stream().filter(Column::mayNarrow).map(this::inSpec).toList();
    if (!narrowed.isEmpty()) {
      lines.add("  narrow_columns: [" + String.join(", ", narrowed) + "]");
    }
    return lines;
  }

  private String inSpec(Column column) {
    String name = shape.specNames().getOrDefault(column.name, column.name);
    return name.matches("\\w+") ? name : Json.minified(name);
  }

  private Optional<String> inKind() {
    if (object.kind() != found.kind()) {
      return Optional.of("it is a " + Names.of(found.kind()) + " in the account");
    }
    if (!shape.location().equals(found.location())) {
      return Optional.of(
          found.location().isEmpty()
              ? "it is not an Iceberg table in the account"
              : "its location is "
                  + found.location()
                  + " in the account, and "
                  + shape.location()
                  + " in the output");
    }
    if (object.kind() != TrackedObject.Kind.SCHEMA
        || (shape.database().equalsIgnoreCase(found.database())
            && (shape.role().isEmpty()
                ? !found.role().startsWith("arn:")
                : shape.role().equals(found.role())))) {
      return Optional.empty();
    }
    return Optional.of(
        (found.database().isEmpty()
                ? "it is not external in the account"
                : "it reads " + found.database() + " as " + found.role() + " in the account")
            + ", and reads "
            + shape.database()
            + " as "
            + (shape.role().isEmpty() ? "SESSION" : shape.role())
            + " in the output");
  }

  private String spelled(String definition) {
    return shape.place().isIceberg() ? TypeNames.ofIceberg(definition) : definition;
  }
}
