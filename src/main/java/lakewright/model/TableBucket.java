package lakewright.model;

import java.util.List;
import java.util.Optional;

/**
 * An S3 table bucket and the namespaces that we create in it.
 *
 * @param kmsKey the ARN of the key that encrypts its new tables, if S3's own will not do
 */
public record TableBucket(
    String name,
    boolean existing,
    List<String> namespaces,
    Origin origin,
    Optional<String> kmsKey,
    FileRemoval fileRemoval) {

  /** When files that no snapshot needs become noncurrent, and how much later they are deleted. */
  public record FileRemoval(boolean enabled, long unreferencedDays, long noncurrentDays) {}

  public static String arn(Environment environment, String name) {
    return environment.arn("s3tables", "bucket/" + name);
  }
}
