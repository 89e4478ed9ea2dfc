package lakewright.spec;

import java.util.List;
import lakewright.diagnostic.Position;

/** Literal text from a spec, and where it stands. */
public record Text(String value, Position at) {
  public static List<String> values(List<Text> texts) {
    return texts.stream().map(Text::value).toList();
  }
}
