package lakewright.types;

import lakewright.naming.Names;

/** Steps through the text of a type. A mismatch is an {@link IllegalArgumentException}. */
final class TypeCursor {
  private static final int DEEPEST = 200;

  private final String text;
  private int at;
  private int depth;

  TypeCursor(String text) {
    this.text = text;
  }

  /** The next run of letters, digits and underscores, which may be empty. */
  String word() {
    skipBlanks();
    int start = at;
    while (at < text.length() && Names.isPlain(text.charAt(at))) {
      at++;
    }
    return text.substring(start, at);
  }

  int number() {
    return Integer.parseInt(word());
  }

  /** A word, or any text in double quotes or backticks, where a doubled quote stands for one. */
  String name() {
    char quote = take('"') ? '"' : take('`') ? '`' : 0;
    if (quote == 0) {
      String word = word();
      require(!word.isEmpty());
      return word;
    }
    StringBuilder name = new StringBuilder();
    while (true) {
      int end = text.indexOf(quote, at);
      require(end >= 0);
      name.append(text, at, end);
      at = end + 1;
      if (at == text.length() || text.charAt(at) != quote) {
        return name.toString();
      }
      name.append(text.charAt(at++));
    }
  }

  boolean take(char wanted) {
    skipBlanks();
    if (at == text.length() || text.charAt(at) != wanted) {
      return false;
    }
    at++;
    depth += wanted == '<' ? 1 : wanted == '>' ? -1 : 0;
    require(depth <= DEEPEST);
    return true;
  }

  void expect(char wanted) {
    require(take(wanted));
  }

  void expectEnd() {
    skipBlanks();
    require(at == text.length());
  }

  void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException("not a type: " + text);
    }
  }

  private void skipBlanks() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }
}
