package lakewright.model;

/** A Glue database that holds lake tables. We create it unless it is existing. */
public record Database(String name, boolean existing) {}
