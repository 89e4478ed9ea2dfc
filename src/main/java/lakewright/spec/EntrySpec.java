package lakewright.spec;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys that several kinds of entry have. */
public final class EntrySpec {
  public static final Key<List<Text>> ENVIRONMENTS =
      new Key<>(
          "environments",
          Kinds.listOf(Kinds.TEXT),
          false,
          null,
          "Limits the entry to these environments.");
  public static final Key<Interpolated> EXTERNAL_SCHEMA =
      new Key<>(
          "external_schema",
          Kinds.INTERPOLATED,
          false,
          null,
          "The Redshift external schema of its database, namespace or link. Default: that name and _ext.");
  public static final Key<Text> RENAMED_FROM =
      new Key<>(
          "renamed_from",
          Kinds.TEXT,
          false,
          null,
          "Its former name, so that it is renamed rather than replaced.");

  public static final Key<Map<String, Text>> ACCEPT =
      new Key<>(
          "accept",
          Kinds.mapOf(
              Kinds.scalar(
                  "the reason for accepting it",
                  text ->
                      Optional.of(text)
                          .filter(
                              reason ->
                                  !reason.value().isBlank()
                                      && Kinds.truth(reason.value()).isEmpty()))),
          false,
          Map.of(),
          "The codes of warnings to silence here. No error can be silenced.");

  private EntrySpec() {}

  public static boolean appliesTo(Section entry, String environment) {
    return entry
        .find(ENVIRONMENTS)
        .map(names -> Text.values(names).contains(environment))
        .orElse(true);
  }
}
