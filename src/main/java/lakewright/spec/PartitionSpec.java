package lakewright.spec;

import java.util.List;

/** The keys of a partition key. */
public final class PartitionSpec {
  static final Shape SHAPE = new Shape("a partition key");

  public static final Key<Text> TYPE =
      SHAPE.optional("type", Kinds.TEXT, "string, date, int, smallint or bigint. Default: string.");
  public static final Key<List<Text>> RANGE =
      SHAPE.list(
          "range",
          Kinds.TEXT,
          "The first and last value, as [2026-01-01, NOW] or [0, 23]. Turns on Athena's partition projection.");
  public static final Key<List<Text>> VALUES =
      SHAPE.list(
          "values", Kinds.TEXT, "Every value of the key. Turns on Athena's partition projection.");
  public static final Key<Text> FORMAT =
      SHAPE.optional(
          "format",
          Kinds.TEXT,
          "How folders spell a date, from yyyy, MM, dd and HH, such as yyyy/MM/dd. Default: as in the sample.");
  public static final Key<Integer> DIGITS =
      SHAPE.optional(
          "digits",
          Kinds.integer(1, 18),
          "The width that numbers are padded to with zeros. Default: as in the sample.");
  public static final Key<Text> LAYOUT =
      SHAPE.optional(
          "layout", Kinds.TEXT, "Its folder when that is not key=value, such as \"{dt}/\".");

  private PartitionSpec() {}
}
