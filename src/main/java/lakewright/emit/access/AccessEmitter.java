package lakewright.emit.access;

import java.util.List;
import lakewright.emit.Artifact;
import lakewright.model.Deployment;

/** Writes who can read what. */
public final class AccessEmitter {
  private AccessEmitter() {}

  public static List<Artifact> emit(Deployment deployment) {
    return List.of();
  }
}
