package lakewright.types;

/**
 * A type as a spec gives it.
 *
 * @param length the n of varchar(n), char(n) or varbyte(n), or 0
 * @param fixedWidth whether it is char(n)
 */
public record DeclaredType(DataType type, int length, boolean fixedWidth) {
  public boolean isSuper() {
    return type == DataType.Primitive.JSON;
  }
}
