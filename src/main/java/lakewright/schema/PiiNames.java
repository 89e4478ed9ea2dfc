package lakewright.schema;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.naming.Names;
import lakewright.types.DataType;

/** Guesses from names which columns hold personal data. It errs towards yes, and reads no value. */
public final class PiiNames {
  private static final String PEOPLE =
      "first|last|middle|full|given|family|maiden|legal|display|nick|sur|fore|user|screen|login|customer|cust|client|contact|person|buyer|owner|holder|cardholder|employee|member|patient|student|recipient|sender|driver|passenger|guest|author|manager|billing|shipping|f|l";
  private static final Pattern WORD_BREAK =
      Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");
  private static final Pattern HOLDS_A_PERSON =
      Pattern.compile(".*\\b(" + PEOPLE + "|people|account|profile)s?\\b.*");

  /** What a short prefix or a kind of person may precede, as in c_first or cust_last. */
  private static final Pattern PART_OF_A_NAME =
      Pattern.compile("((?!is )\\p{L}{1,2} |(" + PEOPLE + "|name) )?(first|last|middle|given)");

  private static final Pattern BARE_NAME = Pattern.compile("(\\p{L}{1,2} )?name");

  private record Sign(String what, Pattern words) {
    /** A space in the pattern is optional, so that "firstname" and "first_name" are alike. */
    Sign(String what, String words) {
      this(what, Pattern.compile("\\b(" + words.replace(" ", " ?") + ")(e?s)?\\b"));
    }
  }

  /** The path leads from a column to one of its fields, and is empty for the column itself. */
  private record Suspect(List<String> path, String what) {
    String why() {
      String field =
          path.isEmpty() ? "" : "has the field \"" + path.get(path.size() - 1) + "\", which ";
      return field + "looks like " + what;
    }
  }

  private static final List<Sign> SIGNS =
      List.of(
          new Sign(
              "a device or network id",
              "ip|ipv|ip addr(ess)?|(client|remote|source|src|dst|user) (ip|addr)|mac addr(ess)?|imei|imsi|idfa|gaid|(device|advertising) id|user agent|cookie"),
          new Sign(
              "contact details",
              "\\w*e mail\\w*|mail|\\w*phone\\w*|mobile|msisdn|tel|fax|\\w*address|addr|street|zip|zip code|post(al)? code|postal"),
          new Sign("a person's name", "(" + PEOPLE + ") name"),
          new Sign(
              "an official id",
              "ssn|sin|nino|social security|passport\\w*|(national|tax|taxpayer|voter) (id|number|no)|drivers? licen[cs]e|licen[cs]e (number|no|plate)|aadhaar|cpf"),
          new Sign(
              "payment or pay details",
              "credit card\\w*|(card|cc|account|routing) (number|num|no)|pan|cvv|cvc|iban|bank account|salary|income"),
          new Sign("a date of birth", "dob|\\w*birth\\w*"),
          new Sign("a location", "lat|latitude|lon|lng|longitude|gps|geo (location|hash)"),
          new Sign(
              "a secret",
              "password\\w*|passwd|pwd|secret|(access|refresh|auth|session) token|api key"),
          new Sign(
              "a sensitive trait",
              "gender|sex|race|ethnicity|religion|nationality|diagnos[ie]s|disability|marital"));

  private PiiNames() {}

  /** Why the column may be personal data, as "looks like contact details". */
  public static Optional<String> suspect(String table, String column, DataType type) {
    return suspects(table, column, type).map(Suspect::why).findFirst();
  }

  /** Whether the column's name or one of its fields is suspect now, and was not before. */
  static boolean gainsSuspect(
      String table, String formerName, DataType formerType, String name, DataType type) {
    Set<List<String>> known =
        suspects(table, formerName, formerType).map(Suspect::path).collect(Collectors.toSet());
    return suspects(table, name, type).anyMatch(suspect -> !known.contains(suspect.path()));
  }

  private static Stream<Suspect> suspects(String table, String column, DataType type) {
    return Stream.concat(
        sign(table, column, type).map(what -> new Suspect(List.of(), what)).stream(),
        inFields(List.of(), column, type));
  }

  private static Stream<Suspect> inFields(List<String> path, String parent, DataType type) {
    if (type instanceof DataType.ListOf list) {
      return inFields(path, parent, list.element());
    }
    if (type instanceof DataType.MapOf map) {
      return Stream.concat(inFields(path, parent, map.value()), inFields(path, parent, map.key()));
    }
    List<DataType.Field> fields =
        type instanceof DataType.Struct struct ? struct.fields() : List.of();
    return fields.stream()
        .flatMap(
            field -> {
              List<String> below = Stream.concat(path.stream(), Stream.of(field.name())).toList();
              return Stream.concat(
                  sign(parent, field.name(), field.type())
                      .map(what -> new Suspect(below, what))
                      .stream(),
                  inFields(below, field.name(), field.type()));
            });
  }

  private static Optional<String> sign(String parent, String name, DataType type) {
    if (type == DataType.Primitive.BOOLEAN) {
      return Optional.empty();
    }
    String words = words(name);
    // A bare "name" is a person's in customers, and not in products.
    if ((BARE_NAME.matcher(words).matches() && HOLDS_A_PERSON.matcher(words(parent)).matches())
        || (type.isText() && PART_OF_A_NAME.matcher(words).matches())) {
      return Optional.of("a person's name");
    }
    return SIGNS.stream()
        .filter(sign -> sign.words().matcher(words).find())
        .map(Sign::what)
        .findFirst();
  }

  private static String words(String name) {
    return Names.fold(WORD_BREAK.matcher(name).replaceAll(" ")).strip();
  }
}
