package lakewright.model;

/** What an empty account lacks, and we create. */
public record Bootstrap(Origin origin) {}
