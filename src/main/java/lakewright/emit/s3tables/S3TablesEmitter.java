package lakewright.emit.s3tables;

import java.util.List;
import lakewright.emit.Artifact;
import lakewright.model.Deployment;

/** Writes the Terraform for table buckets and namespaces. */
public final class S3TablesEmitter {
  private S3TablesEmitter() {}

  public static List<Artifact> emit(Deployment deployment) {
    return List.of();
  }
}
