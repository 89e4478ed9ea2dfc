package lakewright.model;

import java.util.List;

/**
 * One route by which a reader reads one dataset, link or view.
 *
 * @param principal a role's ARN, an account id, or a Redshift role or user
 * @param object the table as the reader names it in SQL
 * @param columns those readable; none for a link, whose columns we do not know
 * @param hidden those withheld
 * @param pii the classes among the readable columns
 */
public record Access(
    String reader,
    String principal,
    String account,
    String entry,
    String object,
    String route,
    List<String> columns,
    List<String> hidden,
    List<String> pii) {}
