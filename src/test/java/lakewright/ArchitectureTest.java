package lakewright;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import lakewright.cli.Main;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Data flows one way, and each library stays in its room. */
class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void packagesFormNoCycle() {
    slices().matching("lakewright.(*)..").should().beFreeOfCycles().check(SOURCE);
  }

  @ParameterizedTest
  @CsvSource({
    "model, spec sample records resolve plan planner emit output",
    "spec, sample records resolve plan planner emit output",
    "sample, spec records resolve plan planner emit output",
    "resolve, plan planner emit output aws",
    "plan, spec sample records resolve emit output aws",
    "emit, spec sample records resolve planner output aws"
  })
  void aStageKnowsNoLaterOne(String stage, String others) {
    String[] forbidden =
        Stream.of(others.split(" "))
            .map(name -> "lakewright." + name + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage("lakewright." + stage + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(forbidden)
        .check(SOURCE);
  }

  @Test
  void emittersNeverCallEachOther() {
    slices().matching("lakewright.emit.(*)..").should().notDependOnEachOther().check(SOURCE);
  }

  @ParameterizedTest
  @CsvSource({
    "lakewright.cli, cli",
    "picocli, cli",
    "org.yaml, spec",
    "org.apache.parquet, sample",
    "freemarker, render",
    "software.amazon.awssdk.services, aws",
    "net.sf.jsqlparser, resolve",
    "com.cronutils, resolve.pipeline"
  })
  void aLibraryStaysInItsRoom(String library, String room) {
    noClasses()
        .that()
        .resideOutsideOfPackage("lakewright." + room + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library + "..")
        .check(SOURCE);
  }
}
