package lakewright.render;

import java.util.Collection;
import java.util.stream.Collectors;

/** Quoting for GitHub's Markdown, tables and Mermaid pictures included. */
public final class Markdown {
  private static final String ACTIVE = "\\`*_[]<>|&~#$@";

  private Markdown() {}

  public static String text(String text) {
    StringBuilder escaped = new StringBuilder();
    for (char c : Lines.single(text).toCharArray()) {
      if (ACTIVE.indexOf(c) >= 0) {
        escaped.append('\\');
      }
      escaped.append(c);
    }
    return escaped.toString();
  }

  /** A name in code style where that is safe in a table cell too, and as escaped text elsewhere. */
  public static String code(String name) {
    boolean plain = !name.isBlank() && name.indexOf('`') < 0 && name.indexOf('|') < 0;
    return plain ? "`" + Lines.single(name) + "`" : text(name);
  }

  public static String codes(Collection<String> names) {
    return names.stream().map(Markdown::code).collect(Collectors.joining(", "));
  }

  /** A quoted Mermaid label, with entity codes for all that Mermaid or HTML would act on. */
  public static String mermaidLabel(String text) {
    StringBuilder label = new StringBuilder("\"");
    for (char c : Lines.single(text).toCharArray()) {
      label.append("\"#&<>`|%$*\\".indexOf(c) >= 0 ? "#" + (int) c + ";" : String.valueOf(c));
    }
    return label.append('"').toString();
  }
}
