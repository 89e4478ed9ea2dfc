package lakewright.testing;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;

/** The product's classes as the compiler left them, read once for all rules about them. */
public final class Source {
  public static final Path FOLDER = Path.of("target/classes");
  public static final JavaClasses CLASSES =
      new ClassFileImporter().importPath(FOLDER.resolve("lakewright"));

  private Source() {}
}
