package lakewright.cli;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import lakewright.diff.Version;
import lakewright.emit.Artifact;
import lakewright.model.Deployment;

/** Hands a build to the comparison. */
public final class Versions {
  private Versions() {}

  public static Version of(Build build) {
    return new Version(
        build.specs,
        build.deployments,
        build.recorded,
        build.records,
        build.problems.hasErrors()
            ? Optional.empty()
            : Optional.of(deployment -> files(build, deployment)));
  }

  private static Map<String, ByteBuffer> files(Build build, Deployment deployment) {
    Map<String, ByteBuffer> files = new HashMap<>();
    for (Artifact file : build.artifacts(deployment)) {
      files.put(deployment.environment().name() + "/" + file.path(), ByteBuffer.wrap(file.bytes()));
    }
    return files;
  }
}
