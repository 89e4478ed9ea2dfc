package lakewright.records;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lakewright.model.history.Revision;
import lakewright.model.history.Track;
import lakewright.naming.Names;
import lakewright.render.Json;
import lakewright.sample.Observed;
import lakewright.types.DataType;
import lakewright.types.TypeText;

/** Turns a record into its JSON document. */
final class RecordWriter {
  static final int FORMAT = 1;

  private RecordWriter() {}

  static Map<String, Object> document(RecordFile record) {
    Map<String, Object> document =
        Json.object("format", FORMAT, "formerly", Json.unlessEmpty(record.formerNames()));
    record
        .facts()
        .ifPresent(
            facts -> {
              Map<String, String> columns = new LinkedHashMap<>();
              facts.columns().forEach((name, type) -> columns.put(name, TypeText.write(type)));
              Optional<Map<String, String>> inFiles = facts.files().map(RecordWriter::types);
              // Most tables have just the files' columns, and then one list serves for both.
              boolean same =
                  inFiles.isPresent()
                      && inFiles.get().equals(columns)
                      && Arrays.equals(
                          inFiles.get().keySet().toArray(), columns.keySet().toArray());
              document.putAll(
                  Json.start()
                      .with("arrangement", facts.arrangement())
                      .with("columns", columns)
                      .with("pii", Json.unlessEmpty(facts.pii()))
                      .with("unclassified", Json.unlessEmpty(facts.unclassified()))
                      .with(
                          "files",
                          facts
                              .files()
                              .map(files -> files(files, same ? Optional.empty() : inFiles)))
                      .end());
            });
    document.put("objects", objects(record));
    return document;
  }

  /** Environments that share an object's whole history share its entry. */
  private static List<Map<String, Object>> objects(RecordFile record) {
    List<Map<String, Object>> distinct = new ArrayList<>();
    List<List<String>> environments = new ArrayList<>();
    record
        .tracks()
        .forEach(
            (environment, tracks) -> {
              for (Track track : tracks) {
                Map<String, Object> document = track(track);
                int index = distinct.indexOf(document);
                if (index < 0) {
                  index = distinct.size();
                  distinct.add(document);
                  environments.add(new ArrayList<>());
                }
                environments.get(index).add(environment);
              }
            });
    List<Map<String, Object>> objects = new ArrayList<>();
    for (int i = 0; i < distinct.size(); i++) {
      Map<String, Object> object = Json.object("kind", "", "environments", environments.get(i));
      object.putAll(distinct.get(i));
      objects.add(object);
    }
    return objects;
  }

  private static Map<String, Object> track(Track track) {
    return Json.start()
        .with("kind", Names.of(track.kind()))
        .with("id", track.id())
        .with("created", Json.unlessEmpty(track.created()))
        .with("state", track.state().document())
        .with(
            "changes",
            Json.unlessEmpty(track.revisions().stream().map(Revision::document).toList()))
        .with("granted", Json.unlessEmpty(track.granted()))
        .with("revoked", Json.unlessEmpty(track.revoked()))
        .end();
  }

  private static Map<String, String> types(Observed files) {
    Map<String, String> types = new LinkedHashMap<>();
    files
        .columns()
        .forEach(column -> types.put(column.name(), TypeText.write(withoutPaths(column.type()))));
    return types;
  }

  private static Map<String, Object> files(Observed files, Optional<Map<String, String>> columns) {
    Map<String, Integer> lengths = new LinkedHashMap<>();
    List<String> optional = new ArrayList<>();
    for (Observed.FileColumn column : files.columns()) {
      if (column.length() > 0) {
        lengths.put(column.name(), column.length());
      }
      if (!column.inEveryFile()) {
        optional.add(column.name());
      }
    }
    return Json.start()
        .with("layout", Names.of(files.layout()))
        .with("columns", columns)
        .with("not_in_every_file", Json.unlessEmpty(optional))
        .with("lengths", Json.unlessEmpty(lengths))
        .with(
            "folders",
            Json.unlessEmpty(
                files.folders().stream()
                    .map(folder -> Json.object("key", folder.key(), "like", folder.pattern()))
                    .toList()))
        .with(
            "traits",
            Json.unlessEmpty(files.traits().keySet().stream().map(Names::of).sorted().toList()))
        .end();
  }

  /** A file's path can hold a partition's value, and depends on the working directory. */
  private static DataType withoutPaths(DataType type) {
    return type instanceof DataType.Conflict conflict
        ? new DataType.Conflict(
            conflict.sides().stream()
                .map(side -> new DataType.Field("some files", side.type()))
                .toList())
        : type;
  }
}
