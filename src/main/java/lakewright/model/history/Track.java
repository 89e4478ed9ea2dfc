package lakewright.model.history;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lakewright.naming.Names;
import lakewright.render.Json;

/**
 * The life of one object in one environment.
 *
 * @param id its name in the ledger, which no rename changes
 * @param created the hash of change 1, which made it
 * @param revisions changes 2 to n
 * @param granted the grants on it today
 * @param revoked those that it once had, oldest first
 */
public record Track(
    Kind kind,
    String id,
    String created,
    State state,
    List<Revision> revisions,
    List<Map<String, String>> granted,
    List<Map<String, String>> revoked) {

  /** What is tracked. */
  public enum Kind {
    GLUE_TABLE,
    NATIVE_TABLE,
    DELETED_KEYS,
    ICEBERG_TABLE,
    VIEW,
    EXTERNAL_SCHEMA,
    GRANT,
    ROLE,
    CONTAINER
  }

  /**
   * A change with the whole object on both sides.
   *
   * @param number from 2
   */
  public record Migration(
      int number, String hash, State before, State after, Map<String, String> renamed) {
    /** The name that a column had before the change. */
    public String former(String column) {
      return renamed.getOrDefault(column, column);
    }

    public boolean changes(String setting) {
      return !before.get(setting).equals(after.get(setting));
    }

    public boolean changes(String column, String setting) {
      return !before.get(former(column), setting).equals(after.get(column, setting));
    }

    /** The columns on both sides, by their later names. */
    public List<String> kept() {
      return after.columns().keySet().stream()
          .filter(column -> before.columns().containsKey(former(column)))
          .toList();
    }

    boolean disturbsViews() {
      return !dropped().isEmpty()
          || !renamed.isEmpty()
          || Stream.of(State.SCHEMA, State.NAME, State.STYLE).anyMatch(this::changes)
          || Stream.of(
                  State.TYPE,
                  State.NAME,
                  State.NOT_NULL,
                  State.ENCODE,
                  State.KEY,
                  State.DIST_KEY,
                  State.SORT_KEY)
              .anyMatch(setting -> kept().stream().anyMatch(column -> changes(column, setting)));
    }

    public List<String> added() {
      return after.columns().keySet().stream()
          .filter(column -> !before.columns().containsKey(former(column)))
          .toList();
    }

    public List<String> dropped() {
      return before.columns().keySet().stream()
          .filter(column -> !after.columns().containsKey(column) && !renamed.containsValue(column))
          .toList();
    }
  }

  public static Track start(Kind kind, String id, State state) {
    return new Track(kind, id, hash(state.document()), state, List.of(), List.of(), List.of());
  }

  /** Short enough to read, and long enough that two changes never share one. */
  public static String hash(Object document) {
    return Names.hash(Json.minified(document)).substring(0, 16);
  }

  /** With a numbered change, unless nothing differs. */
  public Track changedTo(State next, Map<String, String> renamed) {
    Revision revision = Revision.between(state, next, renamed);
    return revision.isEmpty()
        ? this
        : new Track(
            kind,
            id,
            created,
            next,
            Stream.concat(revisions.stream(), Stream.of(revision)).toList(),
            granted,
            revoked);
  }

  public Track changedTo(State next) {
    return changedTo(next, Map.of());
  }

  /** Without a numbered change, where there is nothing to migrate. */
  public Track restated(State next) {
    return new Track(kind, id, created, next, revisions, granted, revoked);
  }

  public Track withGrants(List<Map<String, String>> now) {
    List<Map<String, String>> former =
        Stream.concat(revoked.stream(), granted.stream().filter(grant -> !now.contains(grant)))
            .toList();
    return new Track(kind, id, created, state, revisions, now, former);
  }

  public boolean isRetired() {
    return !state.get(State.RETIRED).isEmpty();
  }

  public boolean isDropped() {
    return state.get(State.RETIRED).equals(State.DROPPED);
  }

  /** Of changes 1 to n. Each depends on those before it. */
  public List<String> hashes() {
    List<String> hashes = new ArrayList<>(List.of(created));
    revisions.forEach(
        revision -> hashes.add(hash(List.of(hashes.get(hashes.size() - 1), revision.document()))));
    return hashes;
  }

  public String lastHash() {
    return hashes().get(revisions.size());
  }

  /** The hash of the last change that did more than add columns or comments. */
  public String lastDisruption() {
    return migrations().stream()
        .filter(Migration::disturbsViews)
        .reduce((earlier, later) -> later)
        .map(Migration::hash)
        .orElse(created);
  }

  /** Oldest first. */
  public List<Migration> migrations() {
    List<String> hashes = hashes();
    Deque<Migration> migrations = new ArrayDeque<>();
    State after = state;
    for (int i = revisions.size() - 1; i >= 0; i--) {
      State before = revisions.get(i).undo(after);
      migrations.push(
          new Migration(i + 2, hashes.get(i + 1), before, after, revisions.get(i).renamed()));
      after = before;
    }
    return List.copyOf(migrations);
  }
}
