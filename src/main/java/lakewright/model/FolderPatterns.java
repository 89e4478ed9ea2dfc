package lakewright.model;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the part of a location that a layout can cover. With "{export}/crm/public.orders/" that is
 * one folder in each export, and other tables may have the rest.
 */
final class FolderPatterns {
  private static final int LAST_IN_IAM = 0xff;

  /** The layout up to the last folder whose name starts with other text than "key=". */
  private static final Pattern UP_TO_A_FIXED_NAME =
      Pattern.compile("^(.*/)?([^/{]+|[^/{]*[^/{=]\\{[^/]*)/");

  private static final Pattern PART = Pattern.compile("\\{([^}]*)}|[^{]+");

  private FolderPatterns() {}

  /** Each is for {@link S3Pattern#below}. */
  static List<String> of(Partitioning partitioning) {
    Matcher fixed = UP_TO_A_FIXED_NAME.matcher(partitioning.layout());
    List<String> patterns = List.of("");
    for (Matcher part = PART.matcher(fixed.find() ? fixed.group() : ""); part.find(); ) {
      List<String> endings =
          part.group(1) == null
              ? List.of(Policy.literal(part.group()))
              : masks(partitioning.find(part.group(1)).orElseThrow());
      patterns = patterns.stream().flatMap(start -> endings.stream().map(start::concat)).toList();
    }
    return patterns;
  }

  /** Unlike "*", a "?" cannot reach into folders further down. */
  private static List<String> masks(PartitionKey key) {
    return key.projection()
        .map(
            projection ->
                projection.match(
                    dates -> List.of(key.format().replaceAll("\\p{Alpha}", "?")),
                    FolderPatterns::masks,
                    listed -> masks(listed.values())))
        .orElse(List.of("*"));
  }

  private static List<String> masks(PartitionKey.Numbers numbers) {
    int first = Math.max(numbers.digits(), Long.toString(numbers.first()).length());
    int last = Math.max(numbers.digits(), Long.toString(numbers.last()).length());
    return IntStream.rangeClosed(numbers.first() < 0 ? 1 : first, Math.max(first, last))
        .mapToObj("?"::repeat)
        .toList();
  }

  /** One for each length, so that a policy does not grow with the values. */
  private static List<String> masks(List<String> values) {
    Map<Integer, int[]> byLength = new TreeMap<>();
    for (String value : values) {
      int[] characters = value.codePoints().toArray();
      int[] mask = byLength.computeIfAbsent(characters.length, unused -> characters);
      for (int i = 0; i < mask.length; i++) {
        if (mask[i] != characters[i] || mask[i] > LAST_IN_IAM || mask[i] == '$') {
          mask[i] = '?';
        }
      }
    }
    return byLength.values().stream().map(mask -> new String(mask, 0, mask.length)).toList();
  }
}
