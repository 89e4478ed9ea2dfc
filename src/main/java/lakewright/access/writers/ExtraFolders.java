package lakewright.access.writers;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.environment.Scope;
import lakewright.model.S3Url;
import lakewright.model.Table;
import lakewright.model.Writer;
import lakewright.spec.Section;
import lakewright.spec.Text;
import lakewright.spec.WriterSpec;

/**
 * Reads a writer's further folders. A right on one covers all below it.
 *
 * @param inBuckets the environment's tables that have folders, those of deleted keys included
 */
record ExtraFolders(Scope scope, List<Table> inBuckets, Section spec, TakenFolders taken) {
  /** Takes the datasets that it writes. */
  List<S3Url> besides(Collection<Table> written) {
    Map<String, Optional<S3Url>> own =
        written.stream().collect(Collectors.toMap(Table::name, Table::folder));
    List<S3Url> folders = new ArrayList<>();
    for (Text text : scope.values().texts(spec, WriterSpec.FOLDERS)) {
      scope
          .values()
          .folder(text)
          .filter(folder -> isApart(folder, own, text))
          .ifPresent(folders::add);
    }
    if (!spec.has(WriterSpec.FOLDERS)
        && spec.find(WriterSpec.SERVICE).equals(Optional.of(Writer.Service.DMS))) {
      scope
          .problems()
          .warning(
              "unconfirmed-writer",
              spec.at(WriterSpec.SERVICE),
              "DMS's guide grants a whole bucket, and DMS may need more than its tables' folders",
              "At worst the endpoint's test or the task fails. List the endpoint's BucketFolder under folders.");
    }
    return List.copyOf(folders);
  }

  private boolean isApart(S3Url folder, Map<String, Optional<S3Url>> own, Text text) {
    Stream<String> datasets =
        inBuckets.stream()
            .filter(
                table -> {
                  S3Url location = table.folder().orElseThrow();
                  return own.containsKey(table.name())
                      ? location.contains(folder)
                          && !Optional.of(folder).equals(own.get(table.name()))
                      : location.overlaps(folder);
                })
            .map(table -> table.folder().orElseThrow() + " of dataset \"" + table.name() + "\"");
    Optional<String> other =
        Stream.concat(datasets, taken.overlapping(folder, spec.name())).findFirst();
    other.ifPresent(
        owner ->
            scope
                .problems()
                .error(
                    "overlapping-locations",
                    text.at(),
                    folder + " of the writer " + spec.name() + " overlaps " + owner,
                    "Choose a folder that lies in no other, and holds only datasets under write."));
    taken.add(folder, spec.name());
    return other.isEmpty();
  }
}
