package lakewright.resolve.redshift;

import java.util.Set;
import lakewright.diagnostic.Position;
import lakewright.naming.ColumnNames;
import lakewright.naming.Names;
import lakewright.resolve.draft.Draft;

/** Keeps external schemas and the schemas of native tables and views apart. */
public final class RedshiftSchemas {
  private static final String KIND = "Redshift schema";
  private static final Set<String> RESERVED = Set.of("information_schema", "lakewright");

  private RedshiftSchemas() {}

  /** The external schema in which a reader sees a database, namespace or link. */
  public static String forReader(String name, String reader) {
    return Names.shorten(Names.fold(name + "_" + reader), ColumnNames.REDSHIFT_BYTES, '_');
  }

  public static boolean claimExternal(Draft draft, String name, Position at) {
    return isFree(draft, name, name.equals("public"), at) && draft.claim(KIND, name, at);
  }

  /** Claims a native table or a view, and its schema, which others of them may share. */
  public static boolean claimRelation(Draft draft, String schema, String name, Position at) {
    return isFree(draft, schema, false, at)
        && (!draft.nativeSchemas.add(schema) || draft.claim(KIND, schema, at))
        && draft.claim("Redshift table", schema + "." + name, at);
  }

  private static boolean isFree(Draft draft, String name, boolean taken, Position at) {
    if (taken || RESERVED.contains(name)) {
      draft.problems.error(
          "name-clash",
          at,
          "the schema " + name + " belongs to Redshift or to the ledger of applied changes",
          "Use another name.");
      return false;
    }
    return true;
  }
}
