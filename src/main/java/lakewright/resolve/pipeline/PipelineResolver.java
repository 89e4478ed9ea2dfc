package lakewright.resolve.pipeline;

import lakewright.resolve.draft.Draft;

/** Turns each entry under pipelines into a pipeline. */
public final class PipelineResolver {
  private PipelineResolver() {}

  public static void resolve(Draft draft) {}
}
