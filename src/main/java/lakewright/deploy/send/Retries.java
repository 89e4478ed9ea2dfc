package lakewright.deploy.send;

import java.time.Duration;
import java.util.regex.Pattern;
import lakewright.aws.SqlEngine;
import lakewright.model.Warehouse;

/** Which failed statements are sent again. Failed calls are the SDK's to repeat. */
public final class Retries {
  public static final int ATTEMPTS = 3;

  private static final Pattern CONFLICT = Pattern.compile(Warehouse.CONFLICT_PATTERN);

  private Retries() {}

  /** A conflict between Redshift's transactions, or a fault that Athena marks as retryable. */
  public static boolean isPassing(SqlEngine.Request request, SqlEngine.Status failure) {
    return request.repeatable()
        && (failure.retryable() || CONFLICT.matcher(failure.error()).find());
  }

  /** The wait after an attempt, which counts from 1. */
  static Duration pauseAfter(int attempt) {
    return Duration.ofSeconds((long) attempt * attempt);
  }
}
