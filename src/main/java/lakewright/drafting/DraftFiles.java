package lakewright.drafting;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import lakewright.reference.JsonSchema;
import lakewright.render.Template;
import lakewright.spec.Specs;

/** Gives each draft a file that does not exist yet, and its first lines. */
final class DraftFiles {
  private final Specs specs;
  private final Set<Path> files = new HashSet<>();

  DraftFiles(Specs specs) {
    this.specs = specs;
  }

  Path unused(String name) {
    Path file = specs.folder().resolve(Drafter.FOLDER).resolve(name + ".yaml");
    for (int number = 2;
        Files.exists(file, LinkOption.NOFOLLOW_LINKS) || !files.add(file);
        number++) {
      file = file.resolveSibling(name + "-" + number + ".yaml");
    }
    return file;
  }

  /** A draft's template, with the values that every draft starts with. */
  Template start(String template, String dataset, String database, String table) {
    return Template.named(template)
        .with(
            "schema",
            Optional.of(JsonSchema.FILE).filter(file -> Files.exists(specs.folder().resolve(file))))
        .with("record", dataset)
        .with("name", Yaml.scalar(dataset))
        .with("database", Yaml.scalar(database))
        .with("table", Optional.of(table).filter(own -> !own.equals(dataset)).map(Yaml::scalar));
  }
}
