package lakewright.access;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lakewright.catalog.lake.FolderIndex;
import lakewright.catalog.lake.Locations;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.model.DataPipeline;
import lakewright.model.Deployment;
import lakewright.model.Environment;
import lakewright.model.Link;
import lakewright.model.Pipeline;
import lakewright.model.ReaderResults;
import lakewright.model.S3Pattern;
import lakewright.model.S3Url;
import lakewright.model.Table;
import lakewright.model.Writer;

/**
 * Keeps an environment's query results and pipelines' scripts apart from every folder on which the
 * roles of another have rights. Environments may use the same buckets.
 */
public final class PrivateFolders {
  private record Folder(S3Pattern pattern, String owner, Position at) {}

  private final Deployment deployment;
  private final Environment environment;

  private PrivateFolders(Deployment deployment) {
    this.deployment = deployment;
    this.environment = deployment.environment();
  }

  public static void check(List<Deployment> deployments, Diagnostics problems) {
    List<PrivateFolders> all = deployments.stream().map(PrivateFolders::new).toList();
    Set<Set<Folder>> reported = new HashSet<>();
    for (PrivateFolders owner : all) {
      FolderIndex<Folder> index = new FolderIndex<>();
      owner.privateOnes(Set.of()).forEach(folder -> index.add(folder.pattern().start(), folder));
      Set<List<?>> readers =
          owner.deployment.access().readerResults().stream()
              .map(PrivateFolders::roleAndFolder)
              .collect(Collectors.toSet());
      all.stream()
          .filter(visitor -> !visitor.environment.name().equals(owner.environment.name()))
          .flatMap(
              visitor -> Stream.concat(visitor.privateOnes(readers), visitor.others().stream()))
          .forEach(
              folder ->
                  index
                      .overlapping(folder.pattern().start())
                      .filter(other -> reported.add(Set.of(folder, other)))
                      .ifPresent(other -> refuse(folder, other, problems)));
    }
  }

  private static void refuse(Folder folder, Folder other, Diagnostics problems) {
    problems.error(
        "overlapping-locations",
        folder.at(),
        "%s of %s overlaps %s of %s"
            .formatted(folder.pattern(), folder.owner(), other.pattern(), other.owner()),
        "Whoever may read one would read the other. Give each a folder of its own, for example with ${env} in its name.");
  }

  /** A role that is a reader in two environments may have one folder for both. */
  private static List<?> roleAndFolder(ReaderResults results) {
    return List.of(results.roleArn(), results.folder());
  }

  /** The environment's results stand for the folders within them. */
  private Stream<Folder> privateOnes(Set<List<?>> exceptReaders) {
    Optional<S3Url> results = environment.athena().results();
    List<Folder> folders = new ArrayList<>();
    results.ifPresent(
        url -> folders.add(whole(url, "Athena's results", environment.origin().at())));
    for (ReaderResults reader : deployment.access().readerResults()) {
      if (results.filter(url -> url.contains(reader.folder())).isEmpty()
          && !exceptReaders.contains(roleAndFolder(reader))) {
        folders.add(whole(reader.folder(), reader.shown(), reader.at()));
      }
    }
    return Stream.concat(
        folders.stream(),
        deployment.jobs().pipelines().stream()
            .limit(1)
            .map(any -> whole(new S3Url(any.bucket(), ""), "the pipelines", any.origin().at())));
  }

  private List<Folder> others() {
    List<Folder> folders = new ArrayList<>();
    for (Table table : deployment.catalog().inBuckets(deployment.jobs())) {
      String name = "dataset \"" + table.name() + "\"";
      Locations.foldersOf(table)
          .forEach(pattern -> folders.add(folder(pattern, name, table.origin().at())));
    }
    for (Writer writer : deployment.access().writers()) {
      String name = "the writer " + writer.name();
      writer.folders().forEach(url -> folders.add(whole(url, name, writer.origin().at())));
    }
    if (!environment.usesLakeFormation()) {
      for (Link link : deployment.catalog().links()) {
        String name = "link \"" + link.name() + "\"";
        link.locations().forEach(url -> folders.add(whole(url, name, link.origin().at())));
      }
    }
    for (Pipeline pipeline : deployment.jobs().pipelines()) {
      if (pipeline.service() instanceof DataPipeline service) {
        folders.add(
            whole(service.settings().logs(), "Data Pipeline's logs", environment.origin().at()));
      }
    }
    return folders;
  }

  private Folder whole(S3Url url, String owner, Position at) {
    return folder(S3Pattern.all(url), owner, at);
  }

  private Folder folder(S3Pattern pattern, String owner, Position at) {
    return new Folder(pattern, owner + " in " + environment.name(), at);
  }
}
