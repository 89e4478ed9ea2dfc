package lakewright.model;

import lakewright.diagnostic.Position;

/**
 * The spec entry that something comes from.
 *
 * @param file relative to the specs folder, as generated files name it
 */
public record Origin(String name, String file, Position at) {}
