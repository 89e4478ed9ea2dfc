package lakewright.model;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * How a table's partitions get into the catalog at run time.
 *
 * @param partitions the values to add, in key order; none when Athena discovers the folders
 * @param daily whether the values hold the fields of a day, and are added for each day of a range
 * @param since the first day that can have a partition, if the spec gives it
 */
public record Registration(
    LakeTable table, List<List<String>> partitions, boolean daily, Optional<LocalDate> since) {}
