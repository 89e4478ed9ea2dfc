package lakewright.types;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one engine makes of a type.
 *
 * @param type the engine's name for it, or null when it has no safe one
 * @param note why it is converted or unsupported, as a clause without a full stop; else empty
 * @param setting for an unsupported type, the column setting that settles it, as "skip: true"
 */
public record Verdict(Fit fit, @Nullable String type, String note, String setting) {

  /** How faithfully the engine reads the values. */
  public enum Fit {
    EXACT,
    CONVERTED,
    UNSUPPORTED
  }

  public boolean isSupported() {
    return type != null;
  }

  /** The type, for callers that have ruled out an unsupported one. */
  public String requireType() {
    return Objects.requireNonNull(type, note);
  }
}
