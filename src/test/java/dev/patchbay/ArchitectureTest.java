package dev.patchbay;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the table of packages in docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.patchbay");

  @ParameterizedTest
  @CsvSource({
    "protocol, protocol",
    "config,   config",
    "io,       io",
    "net,      net config io",
    "upstream, upstream protocol config io net",
    "catalog,  catalog protocol config",
    "gateway,  gateway protocol config io net upstream catalog",
    "endpoint, endpoint protocol config io gateway",
  })
  void coreUsesOnlyWhatItMay(String name, String allowed) {
    String[] packages =
        Stream.of(allowed.split(" ")).map("dev.patchbay."::concat).toArray(String[]::new);

    classes()
        .that()
        .resideInAPackage("dev.patchbay." + name)
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(packages).or(resideOutsideOfPackage("dev.patchbay..")))
        .check(PRODUCT);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.patchbay.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void nothingGoesThroughVertxJsonWhichRoundsNumbers() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.vertx.core.json..")
        .check(PRODUCT);
  }
}
