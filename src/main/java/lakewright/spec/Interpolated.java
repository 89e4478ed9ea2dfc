package lakewright.spec;

import lakewright.diagnostic.Position;

/** Text that may hold {@code ${name}}. Only {@link Variables#expand} gives its value. */
public final class Interpolated {
  private final Text source;

  Interpolated(Text source) {
    this.source = source;
  }

  public Position at() {
    return source.at();
  }

  String source() {
    return source.value();
  }
}
