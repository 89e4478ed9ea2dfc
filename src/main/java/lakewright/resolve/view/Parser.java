package lakewright.resolve.view;

import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.Node;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.parser.feature.FeatureConfiguration;
import net.sf.jsqlparser.statement.select.Select;

/**
 * JSqlParser on the calling thread. It can backtrack for hours, so it gets a budget of work; unlike
 * a time limit, that gives the same answer on every machine.
 */
final class Parser extends CCJSqlParser {
  private static final String WAY_OUT =
      " If Redshift accepts the query, give the view parse: false.";
  private static final int BUDGET = 2_000_000;

  private int work;

  /** A query as objects, and as the nodes that know their tokens. */
  record Tree(Select select, Node root) {}

  private Parser(String text) {
    super(new StringProvider(text));
  }

  static Tree parse(Skeleton skeleton, Tokens tokens) {
    Parser parser = new Parser(skeleton.text());
    parser.withAllowComplexParsing(true);
    int column;
    try {
      Select select = parser.Select();
      if (parser.getToken(1).kind == CCJSqlParserConstants.EOF) {
        return new Tree(select, parser.getASTRoot());
      }
      column = parser.getToken(1).beginColumn;
    } catch (ParseException | TokenMgrException failure) {
      column = parser.token.next == null ? parser.token.beginColumn : parser.token.next.beginColumn;
    } catch (OverBudget | StackOverflowError tooMuch) {
      throw new BadQuery(
          tokens.get(skeleton.indexAt(parser.token.beginColumn)).at(),
          "the query is too intricate here for the SQL parser",
          "Look for a mistake, or move the inner parts into a WITH clause." + WAY_OUT);
    }
    throw unexpected(tokens.get(skeleton.indexAt(column)));
  }

  static BadQuery unexpected(Token token) {
    return new BadQuery(
        token.at(),
        token.kind() == Token.Kind.END
            ? "the query ends too early"
            : "the query stops making sense at or after " + token.text(),
        "Look for a missing or extra comma, operator or keyword." + WAY_OUT);
  }

  /** The grammar consults its settings whenever it looks ahead, which makes this a meter. */
  @Override
  public FeatureConfiguration getConfiguration() {
    work++;
    if (work > BUDGET) {
      throw new OverBudget();
    }
    return super.getConfiguration();
  }

  private static final class OverBudget extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
