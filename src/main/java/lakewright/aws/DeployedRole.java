package lakewright.aws;

import java.util.List;
import java.util.Optional;

/** A role as IAM has it. */
public record DeployedRole(
    String arn, Optional<String> boundary, List<PolicyStatement> trust, List<Document> policies) {
  /** An inline policy, or the default version of an attached one. */
  public record Document(String name, boolean inline, List<PolicyStatement> statements) {}
}
