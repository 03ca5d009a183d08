package dev.patchbay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code ./patchbay} builds when it must, and otherwise stays out of the way. */
class LauncherTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  /** The JVM then names its archive, and refuses to start if it cannot use it. */
  private static final String INSIST_ON_ARCHIVE = "-Xshare:on -XX:+PrintCommandLineFlags";

  private static Path programJar;
  private StandInCheckout checkout;

  @BeforeAll
  static void compile() {
    programJar = StandInCheckout.compileProgram(sandbox.newFolder());
  }

  @BeforeEach
  void checkOut() throws IOException {
    checkout = new StandInCheckout(sandbox, programJar);
  }

  @Test
  void theRealPatchbayStartsFromItsClassDataArchive() {
    Child.Exit exit = sandbox.patchbay().env("PATCHBAY_JAVA_OPTS", INSIST_ON_ARCHIVE).run("--help");

    assertThat(exit.code()).isZero();
    assertThat(exit.stderr()).contains("classes.jsa");
  }

  @Test
  void theFirstUseBuildsWithoutTouchingStdinOrStdoutAndLaterOnesAreSilent() throws IOException {
    Child.Exit first = checkout.launch().write("stdin\n").finish();
    Child.Exit second = checkout.launch().finish();

    assertThat(first.stdout()).isEqualTo("hello\nfile\n[]\nhello stdin\n");
    assertThat(first.stderr()).contains("patchbay: building");
    assertThat(second).isEqualTo(new Child.Exit(0, "hello\nfile\n[]\n", ""));
    assertThat(checkout.builds()).isEqualTo(1);
  }

  @Test
  void itBecomesTheJvmAndItsFlagsCanBeOverridden() {
    Child launcher = checkout.launch("PATCHBAY_JAVA_OPTS", "-Dother=1  -Dprobe=*");

    launcher.awaitStdout("hello\n\\*\n");

    assertThat(launcher.handle().info().command().orElseThrow()).endsWith("/java");
  }

  @Test
  void itWorksThroughSymlinksAndPassesArgumentsOnAsTheyAre() throws IOException {
    Files.createSymbolicLink(checkout.file("bin/relative"), Path.of("../patchbay"));
    Path link =
        Files.createSymbolicLink(sandbox.newFolder().resolve("pb"), checkout.file("bin/relative"));

    Child.Exit exit =
        sandbox.start(checkout.command(link.toString(), "a b", "", "*", "@pom.xml")).finish();

    assertThat(exit.stdout()).isEqualTo("hello\nfile\n[a b, , *, @pom.xml]\n");
  }

  @Test
  void eachChangeToTheSourcesCausesABuild() throws IOException {
    checkout.launch().finish();

    for (String source : List.of("src/main/greeting", "src/main/new", "pom.xml", "jvm.options")) {
      int before = checkout.builds();
      checkout.write(source, "-Dprobe=changed");
      checkout.launch().finish();
      assertThat(checkout.builds()).as("builds after a change to %s", source).isEqualTo(before + 1);
    }
    int before = checkout.builds();
    Files.delete(checkout.file("src/main/new"));
    assertThat(checkout.launch().finish().stdout()).contains("\nchanged\n");
    assertThat(checkout.builds()).as("builds after a deletion").isEqualTo(before + 1);
  }

  @Test
  void aNewDateAloneCausesNoBuild() throws IOException {
    checkout.launch().finish();

    Files.setLastModifiedTime(
        checkout.file("pom.xml"), FileTime.from(Instant.now().plusSeconds(3600)));

    assertThat(checkout.launch().finish().stderr()).isEmpty();
    assertThat(checkout.builds()).isEqualTo(1);
  }

  @Test
  void aRunningProgramKeepsItsFilesWhileUnusedBuildsAreRemoved() throws IOException {
    Child running = checkout.launch();
    running.awaitStdout("hello");

    for (String greeting : List.of("second", "third", "fourth")) {
      checkout.write("src/main/greeting", greeting);
      assertThat(checkout.launch().finish().stdout()).startsWith(greeting);
    }

    assertThat(running.write("again\n").finish().stdout()).endsWith("hello again\n");
    assertThat(checkout.file(".build").toFile().list())
        .filteredOn(name -> name.startsWith("build-"))
        .hasSize(3);
  }

  @Test
  void twoLaunchesAtOnceShareOneBuild() throws IOException {
    Path pause = checkout.write("paused", "");
    Child first = checkout.launch();
    first.awaitStderr("Maven is building");
    Child second = checkout.launch();
    second.awaitStderr("waiting for another build");

    Files.delete(pause);

    assertThat(List.of(first, second))
        .allSatisfy(launcher -> assertThat(launcher.finish().stdout()).startsWith("hello"));
    assertThat(checkout.builds()).isEqualTo(1);
  }

  @Test
  void aKilledBuildDoesNotHoldUpTheNext() throws IOException {
    Path pause = checkout.write("paused", "");
    Child killed = checkout.launch();
    killed.awaitStderr("Maven is building");
    killed.kill();
    Files.delete(pause);

    assertThat(checkout.launch().finish().stdout()).startsWith("hello");
  }

  @Test
  void aFailedBuildRunsNothing() {
    checkout.launch().finish();
    checkout.write("src/main/broken", "");

    Child.Exit exit = checkout.launch().finish();

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.stdout()).isEmpty();
    assertThat(exit.stderr()).contains("the build failed");
  }

  @Test
  void aFailedRehearsalOnlyCostsTheArchive() {
    checkout.write("src/main/failing", "");

    Child.Exit exit = checkout.launch().finish();

    assertThat(exit.stderr()).contains("without a class-data archive");
    assertThat(exit.stdout()).startsWith("hello");
    assertThat(exit.code()).as("the program's own exit code").isEqualTo(7);
  }

  @Test
  void anotherJdkGetsItsOwnArchiveOfTheSameBuild() throws IOException {
    checkout.launch().finish();
    checkout.writeScript(
        "jdk/bin/java",
        "#!/bin/sh\nexec '" + System.getProperty("java.home") + "/bin/java' \"$@\"\n");

    Child.Exit exit =
        checkout
            .launch(
                "JAVA_HOME",
                checkout.file("jdk").toString(),
                "PATCHBAY_JAVA_OPTS",
                INSIST_ON_ARCHIVE)
            .finish();

    assertThat(exit.stderr()).contains("preparing a quick start", "classes.jsa");
    assertThat(exit.stdout()).startsWith("hello");
    assertThat(checkout.launch().finish().stderr()).isEmpty();
    assertThat(checkout.builds()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"1.8.0_392, Java 8", "11.0.2, Java 11"})
  void anOldJavaIsRefusedByItsVersion(String version, String named) throws IOException {
    checkout.writeScript("bin/java", "#!/bin/sh\necho 'openjdk version \"" + version + "\"' >&2\n");

    Child.Exit exit = checkout.launch("JAVA_HOME", "").finish();

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.stderr()).contains(named, "17 or newer");
  }

  @Test
  void aMissingJavaIsExplained() {
    String empty = sandbox.newFolder().toString();

    assertThat(checkout.launch("JAVA_HOME", "", "PATH", empty).finish().stderr())
        .contains("no java on PATH", "17 or newer");
    assertThat(checkout.launch("JAVA_HOME", empty).finish().stderr())
        .contains("JAVA_HOME is " + empty, "17 or newer");
  }
}
