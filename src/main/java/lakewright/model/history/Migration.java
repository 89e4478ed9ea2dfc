package lakewright.model.history;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What takes an object from one numbered state to a later one. State 1 is its creation.
 *
 * @param since the number of the state before
 * @param number that of the state after, which the hash identifies together with its whole past
 * @param renamed the former name of each renamed column, by its new one; see {@link ColumnMatch}
 */
public record Migration<S extends State>(
    ObjectKind<S> kind,
    int since,
    int number,
    String hash,
    S before,
    S after,
    Map<String, String> renamed,
    Notes notes) {

  /**
   * What only the run that recorded a migration could know. No hash covers it.
   *
   * @param waitsFor the migrations of other tables that gave up the name which this one takes
   * @param pii those of the columns that it adds or drops which hold PII
   */
  public record Notes(List<String> waitsFor, List<String> pii) {
    public static final Notes NONE = new Notes(List.of(), List.of());
  }

  public List<Change> changes() {
    return kind.changes(before, after, renamed);
  }

  /** Empty unless its object is of that kind. */
  @SuppressWarnings("unchecked") // the kind decides the type of the states
  public <T extends State> Optional<Migration<T>> as(ObjectKind<T> wanted) {
    return kind.equals(wanted) ? Optional.of((Migration<T>) this) : Optional.empty();
  }

  public <T extends State> Optional<Migration<T>> asOneOf(List<ObjectKind<T>> kinds) {
    return kinds.stream().flatMap(wanted -> as(wanted).stream()).findFirst();
  }

  /** Whether it stands for several, some of which cancel. */
  public boolean isShortcut() {
    return number > since + 1;
  }

  /** The name that its table gives up, by a rename or by being dropped. */
  public Optional<TableName> frees() {
    return heldName(before).filter(name -> !heldName(after).equals(Optional.of(name)));
  }

  /** The name that its table newly has. */
  public Optional<TableName> takes() {
    return heldName(after).filter(name -> !heldName(before).equals(Optional.of(name)));
  }

  /** The same, from another state. */
  public Migration<S> from(S other) {
    return new Migration<>(kind, since, number, hash, other, after, renamed, notes);
  }

  private static Optional<TableName> heldName(State state) {
    return state instanceof TableState<?> table && state.retired() != State.Status.DROPPED
        ? Optional.of(table.tableName())
        : Optional.empty();
  }
}
