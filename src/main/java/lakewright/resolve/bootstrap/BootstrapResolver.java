package lakewright.resolve.bootstrap;

import lakewright.resolve.draft.Draft;

/** Turns an environment's bootstrap settings into resources. */
public final class BootstrapResolver {
  private BootstrapResolver() {}

  public static void resolve(Draft draft) {}
}
