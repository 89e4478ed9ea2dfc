package lakewright.plan.redshift;

import java.util.Collection;
import java.util.List;
import lakewright.plan.Action;
import lakewright.render.Lines;
import lakewright.render.Template;

/** Writes a plain list of Redshift statements as a file. */
public final class Scripts {
  private Scripts() {}

  /** Takes the spec file that it comes from, and a sentence to put at its head. */
  public static Action.Sql of(
      String file,
      String source,
      String note,
      Collection<String> statements,
      Action.Transaction transaction) {
    String text =
        Template.named("redshift/statements.sql")
            .from(source)
            .with("note", Lines.single(note))
            .with("statements", List.copyOf(statements))
            .with("transaction", transaction != Action.Transaction.NONE)
            .render();
    return Action.Sql.redshift(file, text, transaction);
  }
}
