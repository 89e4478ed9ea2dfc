package lakewright.records;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.model.Encoding;
import lakewright.model.TableLayout;
import lakewright.model.history.Grants;
import lakewright.model.history.Revision;
import lakewright.model.history.State;
import lakewright.model.history.Track;
import lakewright.sample.FolderShape;
import lakewright.sample.Observed;
import lakewright.sample.Sample;
import lakewright.types.DataType;
import lakewright.types.TypeText;

/** Turns a record's JSON into a {@link RecordFile}. */
final class RecordReader {
  private static final String TAKE_BASE =
      "Take the base branch's record, and run lakewright generate again.";
  private static final Pattern ID = Pattern.compile("[\\w.-]+");

  private RecordReader() {}

  static Optional<RecordFile> read(
      RecordKind kind, String name, byte[] content, Position at, Diagnostics problems) {
    try {
      JsonValue document = JsonValue.parse(content);
      int format = document.get("format").number();
      if (format > RecordWriter.FORMAT) {
        problems.error(
            "newer-record",
            at,
            "the record has format "
                + format
                + ", and this Lakewright knows format "
                + RecordWriter.FORMAT,
            "Upgrade Lakewright. The record is left as it is.");
        return Optional.empty();
      }
      return Optional.of(
          new RecordFile(
              kind,
              name,
              document.get("formerly").texts(),
              facts(document, at),
              tracks(document.get("objects"))));
    } catch (JsonProcessingException | IllegalArgumentException damage) {
      report(damage, content, at, problems);
      return Optional.empty();
    }
  }

  private static void report(Exception damage, byte[] content, Position at, Diagnostics problems) {
    List<String> lines = new String(content, StandardCharsets.UTF_8).lines().toList();
    OptionalInt marker =
        IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).matches("(<{7}|={7}|>{7})( .*)?"))
            .findFirst();
    if (marker.isPresent()) {
      problems.error(
          "record-conflict",
          new Position(at.file(), marker.getAsInt() + 1, 1),
          "the record holds a merge conflict: both branches changed the same thing",
          TAKE_BASE);
    } else if (damage instanceof JsonProcessingException syntax) {
      Position where =
          syntax.getLocation() == null
              ? at
              : new Position(at.file(), syntax.getLocation().getLineNr(), 1);
      problems.error("unreadable-record", where, "the record is not whole JSON", TAKE_BASE);
    } else {
      problems.error(
          "unreadable-record", at, "the record is damaged: " + damage.getMessage(), TAKE_BASE);
    }
  }

  private static Optional<DatasetFacts> facts(JsonValue document, Position at) {
    if (document.get("columns").isMissing()) {
      return Optional.empty();
    }
    Map<String, DataType> columns = types(document.get("columns"));
    Map<String, List<String>> pii = new TreeMap<>();
    document.get("pii").members().forEach((column, classes) -> pii.put(column, classes.texts()));
    Optional<Observed> files =
        Optional.of(document.get("files"))
            .filter(found -> !found.isMissing())
            .map(found -> files(found, columns, at.file()));
    return Optional.of(
        new DatasetFacts(
            files,
            columns,
            document.get("arrangement").text(),
            document.get("unclassified").texts(),
            pii));
  }

  private static Observed files(JsonValue files, Map<String, DataType> tableColumns, String shown) {
    Set<String> optional = new HashSet<>(files.get("not_in_every_file").texts());
    Map<String, JsonValue> lengths = files.get("lengths").members();
    List<Observed.FileColumn> columns = new ArrayList<>();
    (files.get("columns").isMissing() ? tableColumns : types(files.get("columns")))
        .forEach(
            (name, type) -> {
              JsonValue length = lengths.get(name);
              columns.add(
                  new Observed.FileColumn(
                      name,
                      type,
                      !optional.contains(name),
                      -1,
                      length == null ? 0 : length.number(),
                      shown));
            });
    Map<Sample.Trait, String> traits = new EnumMap<>(Sample.Trait.class);
    files
        .get("traits")
        .items()
        .forEach(
            trait ->
                traits.put(trait.constant(Sample.Trait.values()), "a file of the last sample"));
    List<FolderShape> folders =
        files.get("folders").items().stream()
            .map(folder -> new FolderShape(folder.get("key").text(), folder.get("like").text()))
            .toList();
    return new Observed(
        columns, files.get("layout").constant(Sample.Layout.values()), folders, traits);
  }

  private static Map<String, DataType> types(JsonValue columns) {
    Map<String, DataType> types = new LinkedHashMap<>();
    columns.members().forEach((name, type) -> types.put(name, TypeText.read(type.text())));
    return types;
  }

  private static SortedMap<String, List<Track>> tracks(JsonValue objects) {
    SortedMap<String, List<Track>> tracks = new TreeMap<>();
    for (JsonValue object : objects.items()) {
      String id = object.get("id").text();
      if (!ID.matcher(id).matches()) {
        throw new IllegalArgumentException("\"" + id + "\" is not an id");
      }
      Track track =
          new Track(
              object.get("kind").constant(Track.Kind.values()),
              id,
              object.get("created").isMissing() ? "" : object.get("created").text(),
              state(object.get("state")),
              object.get("changes").items().stream()
                  .map(
                      change ->
                          new Revision(
                              state(change.get("before")),
                              state(change.get("after")),
                              settings(change.get("renamed"))))
                  .toList(),
              object.get("granted").items().stream().map(RecordReader::settings).toList(),
              object.get("revoked").items().stream().map(RecordReader::settings).toList());
      checkWords(track);
      object
          .get("environments")
          .texts()
          .forEach(
              environment ->
                  tracks.computeIfAbsent(environment, unused -> new ArrayList<>()).add(track));
    }
    return tracks;
  }

  /**
   * Reads each word that migrations will, so that damage shows here and not halfway through them.
   */
  private static void checkWords(Track track) {
    if (track.kind() == Track.Kind.GRANT) {
      Grants.redshift(track.state());
    }
    List<State> states = new ArrayList<>(List.of(track.state()));
    track
        .revisions()
        .forEach(revision -> states.addAll(List.of(revision.before(), revision.after())));
    for (State state : states) {
      state.settings().forEach(RecordReader::checkWord);
      for (Map<String, String> column : state.columns().values()) {
        column.forEach(RecordReader::checkWord);
        if (track.kind() == Track.Kind.ICEBERG_TABLE) {
          TypeText.read(column.getOrDefault(State.TYPE, ""));
        }
      }
    }
  }

  private static void checkWord(String setting, String value) {
    boolean known =
        switch (setting) {
          case State.STYLE ->
              Stream.of(TableLayout.Style.values()).anyMatch(style -> style.name().equals(value));
          case State.ENCODE ->
              Stream.of(Encoding.values()).anyMatch(encoding -> encoding.name().equals(value));
          case State.SORT_KEY, State.DEPTH -> value.matches("\\d{1,6}");
          default -> true;
        };
    if (!known) {
      throw new IllegalArgumentException(setting + " cannot be " + value);
    }
  }

  private static State state(JsonValue state) {
    Map<String, String> settings = new LinkedHashMap<>();
    Map<String, Map<String, String>> columns = new LinkedHashMap<>();
    state
        .members()
        .forEach(
            (name, value) -> {
              if (name.equals("columns")) {
                value
                    .members()
                    .forEach(
                        (column, each) ->
                            columns.put(
                                column,
                                each.isText() ? Map.of(State.TYPE, each.text()) : settings(each)));
              } else {
                settings.put(name, value.text());
              }
            });
    return new State(settings, columns);
  }

  private static Map<String, String> settings(JsonValue object) {
    Map<String, String> settings = new LinkedHashMap<>();
    object.members().forEach((name, value) -> settings.put(name, value.text()));
    return settings;
  }
}
