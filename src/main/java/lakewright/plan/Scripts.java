package lakewright.plan;

import static lakewright.render.SqlDialect.REDSHIFT;

import java.util.Collection;
import java.util.List;
import lakewright.render.Script;
import lakewright.render.Sql;
import lakewright.render.SqlDialect;
import lakewright.render.SqlValues;

/** Scripts that are only a sentence and a list of statements. */
public final class Scripts {
  private Scripts() {}

  public static Action.Sql redshift(
      String file,
      String specFile,
      String note,
      Collection<Sql> statements,
      Action.Transaction transaction) {
    SqlValues values = values(note, statements, transaction != Action.Transaction.NONE);
    return Action.Sql.redshift(
        file, REDSHIFT.script("statements.sql", specFile, values), transaction);
  }

  public static Script single(SqlDialect dialect, String specFile, String note, Sql statement) {
    return dialect.script("statements.sql", specFile, values(note, List.of(statement), false));
  }

  private static SqlValues values(String note, Collection<Sql> statements, boolean transaction) {
    return new SqlValues()
        .with("note", Sql.comment(note))
        .with("statements", List.copyOf(statements))
        .with("transaction", transaction);
  }
}
