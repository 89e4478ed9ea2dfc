package lakewright.environment;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lakewright.diagnostic.Diagnostics;
import lakewright.model.S3Url;
import lakewright.naming.ColumnNames;
import lakewright.naming.Names;
import lakewright.render.Lines;
import lakewright.spec.Interpolated;
import lakewright.spec.Key;
import lakewright.spec.Section;
import lakewright.spec.Text;
import lakewright.spec.Variables;

/** Expands and checks the values of one environment. Each method reports why it returns empty. */
public final class SpecValues {
  private static final Pattern GLUE_NAME = Pattern.compile("[a-z0-9_][a-z0-9_-]{0,254}");
  private static final Pattern ATHENA_WORKGROUP = Pattern.compile("[a-zA-Z0-9._-]{1,128}");
  private static final Pattern IAM_ARN =
      Pattern.compile(
          "arn:([a-z-]+):iam::(\\d{12}|aws):(role|policy)/([\\w+=,.@-]+/)*[\\w+=,.@-]{1,128}");
  private static final Pattern KEY_ARN =
      Pattern.compile("arn:([a-z-]+):kms:[a-z0-9-]+:\\d{12}:key/[\\w-]+");

  private final Variables variables;
  private final String partition;
  private final Diagnostics problems;

  public SpecValues(Variables variables, String partition, Diagnostics problems) {
    this.variables = variables;
    this.partition = partition;
    this.problems = problems;
  }

  SpecValues reportingTo(Diagnostics other) {
    return new SpecValues(variables.reportingTo(other), partition, other);
  }

  public Optional<Text> expand(Interpolated text) {
    return variables.expand(text);
  }

  /** The value of a key, expanded; also empty when the key is not given. */
  public Optional<Text> text(Section section, Key<Interpolated> key) {
    return section.find(key).flatMap(this::expand);
  }

  /** The value of a key, or the fallback, placed at the section, when the key is not given. */
  public Optional<Text> text(Section section, Key<Interpolated> key, String fallback) {
    return section.has(key) ? text(section, key) : Optional.of(new Text(fallback, section.at()));
  }

  public List<Text> texts(Section section, Key<List<Interpolated>> key) {
    return section.get(key).stream().flatMap(text -> expand(text).stream()).toList();
  }

  public Optional<String> account(Text text) {
    return AwsIds.account(text, problems);
  }

  public Optional<String> region(Text text) {
    return AwsIds.region(text, problems)
        .filter(region -> isOurPartition(AwsIds.partitionOf(region), text));
  }

  public Optional<S3Url> folder(Text text) {
    return S3Urls.parse(text, problems);
  }

  /** The name of a Glue database or table, in the lower case that Glue stores. */
  public Optional<String> glueName(Text text) {
    return matching(
        new Text(Names.fold(text.value()), text.at()),
        GLUE_NAME,
        "a Glue database or table",
        "up to 255 letters, digits, _ and -");
  }

  public Optional<String> athenaWorkgroup(Text text) {
    return matching(
        text, ATHENA_WORKGROUP, "an Athena workgroup", "up to 128 letters, digits, ., _ and -");
  }

  /**
   * The name of a Redshift schema, table, column or role, in the lower case that Redshift stores.
   */
  public Optional<String> redshiftName(Text text) {
    return redshiftUser(new Text(Names.fold(text.value()), text.at()));
  }

  /** The name of a Redshift user, which keeps its case. */
  public Optional<String> redshiftUser(Text text) {
    String name = text.value();
    boolean valid =
        !name.isBlank()
            && Names.bytes(name) <= ColumnNames.REDSHIFT_BYTES
            && !name.startsWith("#")
            && !name.startsWith("pg_")
            && Lines.isInert(name);
    return valid
        ? Optional.of(name)
        : refuseName(
            text,
            "anything in Redshift",
            "1 to 127 bytes of printable text that does not start with # or pg_");
  }

  public Optional<String> matching(Text text, Pattern pattern, String what, String rule) {
    return pattern.matcher(text.value()).matches()
        ? Optional.of(text.value())
        : refuseName(text, what, rule);
  }

  /** The same for the value of a key; also empty when the key is not given. */
  public Optional<String> matching(
      Section section, Key<Interpolated> key, Pattern pattern, String what, String rule) {
    return text(section, key).flatMap(text -> matching(text, pattern, what, rule));
  }

  public Optional<String> roleArn(Text text) {
    return iamArn(text, "role");
  }

  public Optional<String> policyArn(Text text) {
    return iamArn(text, "policy");
  }

  public Optional<String> keyArn(Text text) {
    Matcher arn = KEY_ARN.matcher(text.value());
    return arn.matches()
        ? ifOurs(arn, text)
        : refuseArn(text, "a KMS key", ":kms:REGION:ACCOUNT:key/ID; policies cannot name an alias");
  }

  /** The account in an ARN that one of the methods here has accepted. */
  public static String accountOf(String arn) {
    return arn.split(":", -1)[4];
  }

  private Optional<String> iamArn(Text text, String type) {
    Matcher arn = IAM_ARN.matcher(text.value());
    return arn.matches() && arn.group(3).equals(type)
        ? ifOurs(arn, text)
        : refuseArn(text, "an IAM " + type, ":iam::ACCOUNT:" + type + "/NAME");
  }

  private Optional<String> ifOurs(Matcher arn, Text text) {
    return isOurPartition(arn.group(1), text) ? Optional.of(text.value()) : Optional.empty();
  }

  private boolean isOurPartition(String found, Text text) {
    if (!found.equals(partition)) {
      problems.error(
          "wrong-partition",
          text.at(),
          text.value()
              + " is in the "
              + found
              + " partition, and the environment is in "
              + partition,
          "Nothing crosses partitions. Correct it; in an ARN, ${partition} suits every environment.");
    }
    return found.equals(partition);
  }

  private Optional<String> refuseName(Text text, String what, String rule) {
    problems.error(
        "invalid-name",
        text.at(),
        "\"" + text.value() + "\" cannot name " + what,
        "Use " + rule + ".");
    return Optional.empty();
  }

  private Optional<String> refuseArn(Text text, String what, String form) {
    problems.error(
        "invalid-arn",
        text.at(),
        "\"" + text.value() + "\" is not the ARN of " + what,
        "Write arn:" + partition + form + ".");
    return Optional.empty();
  }
}
