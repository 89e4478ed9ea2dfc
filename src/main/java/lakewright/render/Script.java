package lakewright.render;

import freemarker.template.TemplateDirectiveModel;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A SQL file, and the statements in it. Its template ends each statement with {@code <@end/>},
 * which prints the semicolon and notes the place, so that nothing has to parse the file.
 */
public final class Script {
  private static final List<String> TRANSACTION_MARKS = List.of("BEGIN", "COMMIT");

  private final String text;
  private final List<Integer> ends;

  private Script(String text, List<Integer> ends) {
    this.text = text;
    this.ends = ends;
  }

  static Script render(String template, String specFile, Map<String, Object> values) {
    StringWriter out = new StringWriter().append(Sql.comment(Lines.origin(specFile)) + "\n");
    List<Integer> ends = new ArrayList<>();
    TemplateDirectiveModel end =
        (environment, parameters, loopVariables, body) -> {
          ends.add(out.getBuffer().length());
          out.write(';');
        };
    Template.named(template).withAll(values).with("end", end).render(out);
    return new Script(out.toString(), ends);
  }

  /** The whole file, for people to read and to run by hand. */
  public String text() {
    return text;
  }

  /** What to send: no leading comments, no semicolon, and no BEGIN or COMMIT. */
  public List<String> statements() {
    List<String> statements = new ArrayList<>();
    int start = 0;
    for (int semicolon : ends) {
      statements.add(withoutLeadingComments(start, semicolon));
      start = semicolon + 1;
    }
    statements.removeAll(TRANSACTION_MARKS);
    return statements;
  }

  private String withoutLeadingComments(int start, int end) {
    int first = start;
    while (Character.isWhitespace(text.charAt(first)) || text.startsWith("--", first)) {
      first = text.charAt(first) == '-' ? text.indexOf('\n', first) : first + 1;
    }
    return text.substring(first, end).stripTrailing();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Script script && text.equals(script.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
