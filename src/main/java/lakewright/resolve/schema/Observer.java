package lakewright.resolve.schema;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import lakewright.diagnostic.Diagnostics;
import lakewright.sample.SampleReader;
import lakewright.spec.DatasetSpec;
import lakewright.spec.EntryKind;
import lakewright.spec.Section;
import lakewright.spec.Specs;
import lakewright.spec.Text;

/** Reads every dataset's sample. */
public final class Observer {
  private Observer() {}

  /** By dataset; those without a readable sample are missing. */
  public static Map<String, Observed> observe(
      Specs specs, SampleReader samples, Diagnostics problems) {
    Set<String> needLengths = needLengths(specs);
    Map<String, Observed> observed = new ConcurrentHashMap<>();
    List.copyOf(specs.entries(EntryKind.DATASETS)).parallelStream()
        .forEach(
            dataset ->
                dataset
                    .find(DatasetSpec.SAMPLE)
                    .flatMap(
                        sample ->
                            read(
                                specs,
                                sample,
                                needLengths.contains(dataset.name()),
                                samples,
                                problems))
                    .ifPresent(files -> observed.put(dataset.name(), files)));
    return observed;
  }

  private static Optional<Observed> read(
      Specs specs, Text sample, boolean measure, SampleReader samples, Diagnostics problems) {
    if (sample.value().contains("://")
        || sample.value().contains("${")
        || sample.value().indexOf('\0') >= 0) {
      problems.error(
          "invalid-value",
          sample.at(),
          "a sample is a local path, the same in every environment",
          "Name a file or folder beside the spec. To read files on S3, use lakewright add.");
      return Optional.empty();
    }
    Path path = specs.resolve(sample);
    return samples
        .read(path, Specs.shown(path), column -> measure, sample.at(), problems)
        .map(Observed::of);
  }

  /** Lengths cost a read of the pages, so only the sources of native tables get them. */
  private static Set<String> needLengths(Specs specs) {
    Set<String> names = new HashSet<>();
    for (Section dataset : specs.entries(EntryKind.DATASETS)) {
      Optional<Section> source =
          Optional.of(dataset).filter(spec -> spec.has(DatasetSpec.REDSHIFT));
      while (source.isPresent() && names.add(source.get().name())) {
        source =
            source
                .get()
                .find(DatasetSpec.LIKE)
                .flatMap(like -> specs.entry(EntryKind.DATASETS, like.value()));
      }
    }
    return names;
  }
}
