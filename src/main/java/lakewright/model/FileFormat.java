package lakewright.model;

/** The format of a dataset's files. */
public enum FileFormat {
  PARQUET,
  CSV,
  JSON
}
