package lakewright.catalog;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import lakewright.environment.Scope;
import lakewright.model.Catalog;
import lakewright.model.Writer;
import lakewright.spec.DatasetSpec;
import lakewright.spec.EntryKind;
import lakewright.spec.Section;
import lakewright.spec.Text;
import lakewright.spec.WriterSpec;

/**
 * Finds the datasets to whose tables someone else can add a column. Under Lake Formation that takes
 * ALTER, which we give to writers, and which those who made a table or register its partitions
 * have.
 */
public final class AlterableTables {
  private AlterableTables() {}

  public static Set<String> of(Scope scope, Catalog catalog) {
    Set<String> datasets = new HashSet<>();
    for (Section dataset : scope.entries(EntryKind.DATASETS)) {
      if (DatasetSpec.isImported(dataset, scope.environment().name())
          || dataset.find(DatasetSpec.REGISTER).equals(Optional.of(DatasetSpec.Registrar.WRITER))) {
        datasets.add(dataset.name());
      }
    }
    WholeDatabases databases = new WholeDatabases(scope, catalog);
    for (Section writer : scope.entries(EntryKind.WRITERS)) {
      boolean altersAny =
          writer.find(WriterSpec.SERVICE).orElse(Writer.Service.GLUE) == Writer.Service.GLUE;
      for (Text item : scope.values().texts(writer, WriterSpec.WRITE)) {
        List<String> written =
            WholeDatabases.isNamedBy(item) ? databases.entries(item) : List.of(item.value());
        written.stream()
            .filter(name -> altersAny || catalog.icebergTables().has(name))
            .forEach(datasets::add);
      }
    }
    return datasets;
  }
}
