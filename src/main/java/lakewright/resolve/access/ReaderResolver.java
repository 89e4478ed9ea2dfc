package lakewright.resolve.access;

import lakewright.resolve.draft.Draft;

/** Turns each entry under readers into roles and grants. */
public final class ReaderResolver {
  private ReaderResolver() {}

  public static void resolve(Draft draft) {}
}
