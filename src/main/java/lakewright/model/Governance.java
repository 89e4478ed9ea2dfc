package lakewright.model;

/** What decides who reads lake tables. */
public enum Governance {
  IAM,
  LAKE_FORMATION
}
