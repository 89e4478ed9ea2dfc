package lakewright.resolve.access;

import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import lakewright.diagnostic.Position;
import lakewright.model.Link;
import lakewright.model.S3Url;
import lakewright.resolve.draft.Draft;

/** A right on a folder covers all below it, so a reader's folder may hold nobody else's. */
final class Folders {
  private final Draft draft;
  private final NavigableMap<String, String> owners = new TreeMap<>();

  Folders(Draft draft) {
    this.draft = draft;
    draft
        .lakeTables
        .values()
        .forEach(
            table -> owners.put(table.location().toString(), "dataset \"" + table.name() + "\""));
  }

  /** A reader's results may lie within the environment's, but not the other way round. */
  void claimResults(Reader reader, S3Url folder, Position at) {
    checkApart(folder, "the results of " + reader.name(), at);
    owners.put(folder.toString(), "the results of " + reader.name());
  }

  /** Where IAM decides, whoever reads a link reads all files in its locations. */
  void checkLink(Link link) {
    if (!draft.environment.usesLakeFormation()) {
      link.locations()
          .forEach(
              folder -> checkApart(folder, "link \"" + link.name() + "\"", link.origin().at()));
    }
  }

  private void checkApart(S3Url folder, String owner, Position at) {
    String url = folder.toString();
    Stream.of(owners.floorEntry(url), owners.ceilingEntry(url))
        .filter(
            near ->
                near != null && (url.startsWith(near.getKey()) || near.getKey().startsWith(url)))
        .map(near -> near.getKey() + " of " + near.getValue())
        .findFirst()
        .or(
            () ->
                draft
                    .environment
                    .athena()
                    .results()
                    .filter(folder::contains)
                    .map(results -> results + " of Athena's results"))
        .ifPresent(
            other ->
                draft.problems.error(
                    "overlapping-locations",
                    at,
                    url + " of " + owner + " overlaps " + other,
                    "Whoever may read one would read the other. Give each a folder of its own."));
  }
}
