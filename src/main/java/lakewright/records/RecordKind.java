package lakewright.records;

/** The folders below {@code specs/records}. */
public enum RecordKind {
  DATASETS,
  VIEWS,
  SCHEMAS,
  DATABASES,
  CONTAINERS,
  GRANTS
}
