package lakewright.resolve.view;

import lakewright.resolve.draft.Draft;

/** Turns each entry under views into a view. */
public final class ViewResolver {
  private ViewResolver() {}

  public static void resolve(Draft draft) {}
}
