package lakewright.types;

/** The native Redshift type that a Parquet COPY fills without changing a value. */
public final class CopyTypes extends RedshiftEngine {
  private CopyTypes(int varcharLength) {
    super(varcharLength);
  }

  /** The length is that of a VARCHAR or VARBYTE; beyond what those hold, the type is refused. */
  public static Verdict of(DataType type, int varcharLength) {
    Verdict verdict = new CopyTypes(varcharLength).column(type);
    if (!type.isNested() || !verdict.isSupported()) {
      return verdict;
    }
    String note = verdict.isUnconfirmed() ? verdict.note() : "nested values are held as SUPER";
    return new Verdict(Verdict.Fit.CONVERTED, "SUPER", note, "", verdict.isUnconfirmed());
  }

  @Override
  Verdict instant() {
    return Verdict.exact("TIMESTAMPTZ");
  }

  @Override
  boolean spellsNestedTypes() {
    return false;
  }
}
