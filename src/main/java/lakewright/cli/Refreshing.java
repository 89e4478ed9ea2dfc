package lakewright.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.diagnostic.Suggestions;
import lakewright.drafting.FileRecords;
import lakewright.drafting.Places;
import lakewright.model.S3Url;
import lakewright.naming.FilePaths;
import lakewright.output.Change;
import lakewright.output.ChangeWriter;
import lakewright.output.OutputException;
import lakewright.records.RecordFile;
import lakewright.records.RecordKind;
import lakewright.records.Records;
import lakewright.render.Lines;
import lakewright.sample.Observed;
import lakewright.sample.Progress;
import lakewright.sample.Sample;
import lakewright.sample.SampleReader;
import lakewright.schema.FileObservations;
import lakewright.schema.Inventories;
import lakewright.spec.DatasetSpec;
import lakewright.spec.EntryKind;
import lakewright.spec.EntrySpec;
import lakewright.spec.IcebergSpec;
import lakewright.spec.PartitionSpec;
import lakewright.spec.Section;
import lakewright.spec.SpecLoader;
import lakewright.spec.Specs;
import lakewright.spec.Text;
import lakewright.survey.OwnFolders;
import lakewright.survey.Skips;
import lakewright.survey.Survey;
import lakewright.survey.TableFiles;
import lakewright.survey.TableFinder;

/** Reads the files of datasets into their records again. */
final class Refreshing {
  private final AddCommand options;
  private final Diagnostics problems = new Diagnostics();
  private final Records records;
  private final Specs specs;

  Refreshing(AddCommand options) {
    this.options = options;
    this.records = Records.load(options.project.specs(), problems);
    this.specs = SpecLoader.load(options.project.specs(), problems);
  }

  int run() {
    Map<String, Sample> fresh = new LinkedHashMap<>();
    for (String name : problems.hasErrors() ? List.<String>of() : options.refreshed.get()) {
      options.require(
          specs.names(EntryKind.DATASETS).contains(name),
          "There is no dataset \""
              + name
              + "\". "
              + Suggestions.didYouMean(name, specs.names(EntryKind.DATASETS)));
      read(specs.entry(EntryKind.DATASETS, name).orElseThrow())
          .ifPresent(sample -> fresh.put(name, sample));
    }
    if (problems.hasErrors()) {
      return options.project.finish(problems, specs);
    }
    Build trial = new Build(options.project.specs(), fresh, Map.of());
    // Errors that were there before must not stand in the way: other records may be lost too.
    if (trial.problems.hasErrors()
        && !errors(new Build(options.project.specs())).containsAll(errors(trial))) {
      trial.problems.error(
          "cannot-refresh",
          Position.of(specs.folder()),
          "the files do not fit the specs, so no record was changed",
          "Settle the errors in the specs, and refresh again.");
      return options.project.finish(trial);
    }
    List<String> report = write(fresh);
    int status = options.project.finish(problems, specs);
    if (status == 0) {
      report.forEach(line -> options.out().println(Lines.single(line)));
    }
    return status;
  }

  private Optional<Sample> read(Section dataset) {
    if (!dataset.get(DatasetSpec.MANAGED)) {
      return GlueSource.refresh(options, specs, dataset, problems);
    }
    if (dataset.has(DatasetSpec.LIKE) || IcebergSpec.isIceberg(dataset)) {
      return refuse(
          dataset,
          "takes its columns from the specs, not from files",
          "Edit its columns, or refresh the dataset that it is like.");
    }
    Optional<String> environment = options.environment(specs);
    Optional<Path> sample =
        dataset.find(DatasetSpec.SAMPLE).map(specs::resolve).filter(Files::exists);
    if (sample.isPresent() && options.path.get().isEmpty() && environment.isEmpty()) {
      return reader(dataset, TerminalProgress.create())
          .read(
              sample.get(),
              FilePaths.shown(sample.get()),
              column -> true,
              dataset.at(DatasetSpec.SAMPLE),
              problems);
    }
    if (sample.isPresent()) {
      problems.warning(
          "sample-overrides",
          dataset.at(DatasetSpec.SAMPLE),
          "generate takes the columns from this sample, whatever a refresh finds elsewhere",
          "Remove sample, so that the record decides.");
    }
    Places places = new Places(specs);
    if (options.path.get().isPresent()) {
      return read(dataset, options.path.get().orElseThrow(), places, environment);
    }
    if (!dataset.has(DatasetSpec.LOCATION)) {
      return refuse(
          dataset,
          "has no sample here and no location",
          "Name the files to read: lakewright add --refresh " + dataset.name() + " PATH");
    }
    List<String> possible =
        dataset.find(EntrySpec.ENVIRONMENTS).map(Text::values).orElse(places.environments());
    options.require(
        environment.isPresent() || possible.size() == 1,
        "Say with --env whose files to read: " + String.join(", ", possible) + ".");
    String chosen = environment.orElseGet(() -> possible.get(0));
    return places
        .expand(dataset.get(DatasetSpec.LOCATION), chosen, problems)
        // An inventory's location holds only the lists of its files.
        .map(url -> Inventories.isInventory(dataset) ? url.above() : url)
        .map(S3Url::toString)
        .flatMap(url -> read(dataset, url, places, Optional.of(chosen)));
  }

  private Optional<Sample> read(
      Section dataset, String path, Places places, Optional<String> environment) {
    Skips skips = new Skips(problems);
    return DataSource.read(
            path,
            places,
            environment,
            problems,
            source ->
                files(dataset, source, skips)
                    .flatMap(
                        table ->
                            new Survey(source.tree(), source.progress(), skips)
                                .read(table, reader(dataset, source.progress()))))
        .flatMap(
            found ->
                found
                    .map(Survey.Found::sample)
                    .or(
                        () ->
                            refuse(
                                dataset,
                                "has no files that can be read at " + path,
                                "Check the path, or name other files.")));
  }

  /** Only its own, where its layout shows that it shares the location. */
  private static Optional<TableFiles> files(Section dataset, DataSource source, Skips skips) {
    OwnFolders own = OwnFolders.ofLayout(levels(dataset));
    return own.isAll() || source.file().isPresent()
        ? source.tables(true, skips).stream().findFirst()
        : TableFinder.within(source.tree(), own, skips).stream().findFirst();
  }

  /** The layout, with a placeholder for each folder of a key such as yyyy/MM/dd. */
  private static String levels(Section dataset) {
    String layout = dataset.textOrEmpty(DatasetSpec.LAYOUT);
    for (Section key : dataset.get(DatasetSpec.PARTITIONS).values()) {
      String folders = key.textOrEmpty(PartitionSpec.FORMAT).replace("/", "}/{");
      layout = layout.replace("{" + key.name() + "}", "{" + folders + "}");
    }
    return layout;
  }

  private SampleReader reader(Section dataset, Progress progress) {
    return FileObservations.reader(
        dataset, recordOf(dataset.name()).files(), new SampleReader(progress));
  }

  private Optional<Sample> refuse(Section dataset, String problem, String remedy) {
    problems.error("cannot-refresh", dataset.at(), "\"" + dataset.name() + "\" " + problem, remedy);
    return Optional.empty();
  }

  private static Set<String> errors(Build build) {
    return build.problems.errors().stream()
        .map(found -> found.at() + found.code())
        .collect(Collectors.toSet());
  }

  private List<String> write(Map<String, Sample> fresh) {
    Map<String, Optional<Observed>> before = new LinkedHashMap<>();
    fresh.keySet().forEach(name -> before.put(name, recordOf(name).files()));
    Map<String, Observed> merged =
        FileObservations.observe(
            specs,
            name -> before.getOrDefault(name, Optional.empty()),
            fresh,
            new SampleReader(Progress.NONE),
            new Diagnostics());
    List<RecordFile> refreshed =
        before.keySet().stream()
            .map(name -> recordOf(name).withFiles(Objects.requireNonNull(merged.get(name))))
            .toList();
    Map<Path, Change> changed =
        records.with(refreshed).changes(Change::new).stream()
            .collect(Collectors.toMap(Change::file, change -> change));
    List<Change> changes = new ArrayList<>();
    List<String> report = new ArrayList<>();
    before.forEach(
        (name, files) -> {
          Change change = changed.get(records.path(RecordKind.DATASETS, recordOf(name).name()));
          report.add(
              change == null
                  ? "The record of " + name + " is up to date."
                  : "Wrote " + FilePaths.shown(change.file()));
          if (change != null) {
            changes.add(change);
            FileRecords.differences(
                    files.map(Observed::columns).orElse(List.of()),
                    Objects.requireNonNull(merged.get(name)).columns(),
                    specs.entry(EntryKind.DATASETS, name).orElseThrow().get(DatasetSpec.FORMAT))
                .forEach(line -> report.add("  " + line));
          }
        });
    try {
      ChangeWriter.write(changes);
    } catch (OutputException failure) {
      failure.report(problems);
    }
    if (!changes.isEmpty()) {
      report.add("Next, run lakewright generate.");
    }
    return report;
  }

  /** A dataset that is being renamed has its record under the former name until it is generated. */
  private RecordFile recordOf(String name) {
    return records
        .find(RecordKind.DATASETS, name)
        .or(
            () ->
                specs
                    .entry(EntryKind.DATASETS, name)
                    .flatMap(dataset -> dataset.find(EntrySpec.RENAMED_FROM))
                    .flatMap(former -> records.find(RecordKind.DATASETS, former.value())))
        .orElseGet(() -> RecordFile.empty(RecordKind.DATASETS, name));
  }
}
