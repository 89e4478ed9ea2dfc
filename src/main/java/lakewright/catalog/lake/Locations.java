package lakewright.catalog.lake;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lakewright.diagnostic.Diagnostics;
import lakewright.diagnostic.Position;
import lakewright.environment.Scope;
import lakewright.model.Column;
import lakewright.model.Decoding;
import lakewright.model.LakeTable;
import lakewright.model.Producer;
import lakewright.model.S3Pattern;
import lakewright.model.S3Url;
import lakewright.model.Table;
import lakewright.schema.Inventories;
import lakewright.spec.DatasetSpec;
import lakewright.spec.EnvironmentSpec;
import lakewright.spec.Section;

/** A table reads everything in its folders, so none may hold those of another. */
public final class Locations {
  private record Owner(List<S3Pattern> folders, String name, Position at) {}

  private record Folder(S3Pattern pattern, Owner owner) {}

  private Locations() {}

  public static void check(Scope scope, Collection<Table> tables) {
    List<Owner> owners = new ArrayList<>();
    for (Table table : tables) {
      Section dataset = scope.dataset(table.name());
      if (table instanceof LakeTable files) {
        checkInventory(scope, files);
      }
      owners.add(
          new Owner(
              foldersOf(table),
              "dataset \"" + table.name() + "\"",
              dataset.at(DatasetSpec.LOCATION)));
    }
    owners.add(
        new Owner(
            whole(scope.environment().athena().results()),
            "Athena's results",
            scope.spec().orEmpty(EnvironmentSpec.ATHENA).at(EnvironmentSpec.Athena.RESULTS)));
    owners.removeIf(owner -> owner.folders().isEmpty());
    owners.sort(Comparator.comparing(owner -> owner.folders().get(0).toString()));
    FolderIndex<Folder> taken = new FolderIndex<>();
    for (Owner owner : owners) {
      List<Folder> own = owner.folders().stream().map(each -> new Folder(each, owner)).toList();
      if (own.stream().allMatch(folder -> isFree(folder, taken, scope.problems()))) {
        own.forEach(folder -> taken.add(folder.pattern().start(), folder));
      }
    }
    checkFolderNames(scope, tables);
  }

  /** Whoever reads a table may list all of its location, also where other tables share it. */
  private static void checkFolderNames(Scope scope, Collection<Table> tables) {
    Map<S3Url, List<Table>> byLocation = new HashMap<>();
    for (Table table : tables) {
      table
          .folder()
          .ifPresent(
              url -> byLocation.computeIfAbsent(url, unused -> new ArrayList<>()).add(table));
    }
    for (Table table : tables) {
      Optional<Column> personal =
          table.inFolderNames().filter(key -> !key.pii().isEmpty()).findFirst();
      if (personal.isEmpty() || table.folder().isEmpty()) {
        continue;
      }
      Stream.iterate(table.folder().get(), S3Url::above)
          .limit(table.folder().get().prefix().chars().filter(c -> c == '/').count() + 1)
          .flatMap(url -> byLocation.getOrDefault(url, List.of()).stream())
          .filter(other -> !other.name().equals(table.name()) && sharesItsLocation(other))
          .findFirst()
          .ifPresent(
              other ->
                  scope
                      .problems()
                      .error(
                          "overlapping-locations",
                          scope.dataset(table.name()).at(DatasetSpec.LOCATION),
                          "the folders of dataset \"%s\" are named after the PII in \"%s\", and whoever reads dataset \"%s\" may list them"
                              .formatted(table.name(), personal.get().name(), other.name()),
                          "Move it out of " + other.folder().orElseThrow() + "."));
    }
  }

  private static boolean sharesItsLocation(Table table) {
    return table.match(
        files -> !files.folders().get(0).below().isEmpty(), iceberg -> false, inRedshift -> false);
  }

  private static List<S3Pattern> whole(Optional<S3Url> folder) {
    return folder.map(S3Pattern::all).stream().toList();
  }

  /** What its jobs read. The search for stray files reads all of the location. */
  public static List<S3Pattern> foldersOf(Table table) {
    return table.match(
        files -> files.decoding().listing().map(Decoding.Listing::table).orElse(files).folders(),
        iceberg -> whole(iceberg.folder()),
        inRedshift -> List.of());
  }

  private static boolean isFree(Folder folder, FolderIndex<Folder> taken, Diagnostics problems) {
    Optional<Folder> other = taken.overlapping(folder.pattern().start());
    other.ifPresent(
        outer -> {
          boolean narrowed = !(folder.pattern().below() + outer.pattern().below()).isEmpty();
          problems.error(
              "overlapping-locations",
              folder.owner().at(),
              folder.pattern()
                  + " of "
                  + folder.owner().name()
                  + (narrowed ? " overlaps " : " lies within ")
                  + outer.pattern()
                  + " of "
                  + outer.owner().name(),
              narrowed || folder.pattern().equals(outer.pattern())
                  ? "Give each a folder of its own. Tables can share a location if each layout names the table's folder, each key has a range or values, and stray_files is ignore."
                  : "A table, and whoever may read it, reads everything below its location. Give each a folder of its own.");
        });
    return other.isEmpty();
  }

  private static void checkInventory(Scope scope, LakeTable table) {
    Section dataset = scope.dataset(table.name());
    if (!Inventories.isInventory(dataset)) {
      return;
    }
    if (!table.location().prefix().endsWith("/" + Producer.INVENTORY_LISTS)
        || table.partitioning().isEmpty()
        || !table.partitioning().isHiveStyle()) {
      scope
          .problems()
          .error(
              "conflicting-keys",
              dataset.at(DatasetSpec.SOURCE),
              "S3 Inventory lists each day's files in hive/dt=.../symlink.txt",
              "End the location in /hive/, and write partitions: {dt: {}}.");
    }
    if (scope.environment().usesLakeFormation()) {
      scope
          .problems()
          .error(
              "conflicting-keys",
              dataset.at(DatasetSpec.SOURCE),
              "an inventory is read through manifests, which Lake Formation does not support",
              "Limit the dataset to environments with governance: iam.");
    }
  }
}
