package lakewright.model;

/** A Redshift column compression. */
public enum Encoding {
  RAW,
  AZ64,
  ZSTD,
  LZO,
  BYTEDICT,
  RUNLENGTH,
  DELTA,
  DELTA32K,
  MOSTLY8,
  MOSTLY16,
  MOSTLY32,
  TEXT255,
  TEXT32K
}
