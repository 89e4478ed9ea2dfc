package lakewright.resolve.backfill;

import lakewright.resolve.draft.Draft;

/** Turns each entry under backfills into a backfill. */
public final class BackfillResolver {
  private BackfillResolver() {}

  public static void resolve(Draft draft) {}
}
