package lakewright.aws;

import lakewright.render.Lines;

/** A call to AWS that failed, with the cause and the remedy in one line. */
public final class AwsFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  AwsFailure(String explanation) {
    super(Lines.single(explanation));
  }

  public String explanation() {
    return String.valueOf(getMessage());
  }
}
