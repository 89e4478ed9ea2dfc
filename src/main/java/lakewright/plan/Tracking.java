package lakewright.plan;

import java.util.List;

/**
 * How a step uses the ledger of applied changes, which the target account keeps for each object.
 */
public sealed interface Tracking {
  String object();

  /**
   * Builds the object as it is today, if the ledger does not know it, and enters all its changes.
   *
   * @param hashes of changes 1 to n
   * @param rebuilt whether it also runs whenever the object was last built at another hash
   */
  record Creates(String object, List<String> hashes, boolean rebuilt) implements Tracking {}

  /**
   * Runs only if the ledger knows the object and not yet this change.
   *
   * @param part counts the steps of one change from 1; the last of them enters the change
   */
  record Migrates(String object, int number, String hash, int part, int parts)
      implements Tracking {}
}
