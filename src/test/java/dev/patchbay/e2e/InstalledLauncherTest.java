package dev.patchbay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.e2e.packaging.Jdks;
import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An installed launcher, around a tiny program, makes its class-data archive on the side. */
class InstalledLauncherTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  /** The real JVM, but it notes each dump of an archive, and holds it up while a file is there. */
  private static final String JAVA =
      """
      #!/bin/sh
      case $* in *-Xshare:dump*)
        echo $PPID >>"$JAVA_HOME/dumps"
        while [ -e "$JAVA_HOME/paused" ]; do sleep 0.05; done
      esac
      exec '%s/bin/java' "$@"
      """;

  private static final Child.Exit GREETING = new Child.Exit(0, "hello\nnull\n[]\n", "");

  private static Path programJar;
  private Launch launch;
  private Path jdk;
  private Path jar;
  private Path cache;

  @BeforeAll
  static void compile() {
    programJar = StandInCheckout.compileProgram(sandbox.newFolder());
  }

  @BeforeEach
  void install() throws IOException {
    Path folder = sandbox.newFolder();
    Path installation = folder.resolve("installed");
    jdk = folder.resolve("jdk");
    cache = folder.resolve("my cache/patchbay");
    Sandbox.write(installation.resolve("lib/greeting"), "hello");
    Sandbox.write(jdk.resolve("dumps"), "");
    writeProgram("java", JAVA.formatted(Jdks.CURRENT));
    // At low priority, the other tests would leave the background work no time.
    writeProgram("nice", "#!/bin/sh\nexec \"$@\"\n");
    jar = Files.copy(programJar, installation.resolve("patchbay.jar"));
    copy("jvm.options", installation);
    copy("scripts/cache.sh", installation.resolve("libexec"));
    copy("scripts/runtime.sh", installation.resolve("libexec"));
    launch =
        sandbox
            .patchbay()
            .launcher(copy("patchbay", installation.resolve("bin")))
            .env("PATH", jdk + "/bin:" + System.getenv("PATH"))
            .env("JAVA_HOME", jdk.toString())
            .env("XDG_CACHE_HOME", cache.getParent().toString());
  }

  @Test
  void firstStartsDoNotWaitForTheArchiveAndMakeItOnce() throws IOException {
    Path pause = Sandbox.write(jdk.resolve("paused"), "");

    List<Child> starts = Stream.generate(launch::spawn).limit(4).toList();

    assertThat(starts).allSatisfy(start -> assertThat(start.finish()).isEqualTo(GREETING));
    Files.delete(pause);
    awaitQuickStart();
    assertThat(dumpers()).hasSize(1);
  }

  @Test
  void anUpgradeInPlaceGetsANewArchiveAndTheOldOneGoes() throws IOException {
    launch.run();
    awaitQuickStart();

    Files.setLastModifiedTime(jar, FileTime.fromMillis(0));

    assertThat(launch.run()).isEqualTo(GREETING);
    awaitQuickStart();
    assertThat(dumpers()).hasSize(2);
  }

  @Test
  void aKilledAttemptDoesNotHoldUpTheNext() throws IOException {
    Path pause = Sandbox.write(jdk.resolve("paused"), "");
    launch.run();
    String pid = Wait.forValue("a dump", () -> dumpers().stream().findFirst());
    ProcessHandle attempt = ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
    List<ProcessHandle> children = attempt.descendants().toList();
    attempt.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    Files.delete(pause);

    assertThat(launch.run()).isEqualTo(GREETING);
    awaitQuickStart();
  }

  @Test
  void anotherJdkBehindTheSameShimStartsInSilence() throws IOException {
    launch.run();
    awaitQuickStart();
    FileTime date = Files.getLastModifiedTime(jdk.resolve("bin/java"));

    writeProgram("java", JAVA.formatted(Jdks.newest()));
    Files.setLastModifiedTime(jdk.resolve("bin/java"), date);

    assertThat(launch.run()).isEqualTo(GREETING);
  }

  @Test
  void anOldJavaIsRefusedByItsVersion() throws IOException {
    writeProgram("java", "#!/bin/sh\necho 'openjdk version \"11.0.2\"' >&2\n");

    assertThat(launch.run().stderr()).contains("Java 11", "17 or newer");
  }

  /** With these flags the JVM names its archive, and refuses to start if it cannot use it. */
  private void awaitQuickStart() {
    Wait.eventually(
        () -> {
          assertThat(cache.toFile().list()).singleElement().asString().startsWith("jdk-");
          Child.Exit exit =
              launch.env("PATCHBAY_JAVA_OPTS", "-Xshare:on -XX:+PrintCommandLineFlags").run();
          launch.env("PATCHBAY_JAVA_OPTS", "");
          assertThat(exit.stderr()).contains(cache.toString());
          assertThat(exit.code()).isZero();
        });
  }

  private List<String> dumpers() throws IOException {
    return Files.readAllLines(jdk.resolve("dumps")).stream().distinct().toList();
  }

  private void writeProgram(String name, String script) throws IOException {
    Files.setPosixFilePermissions(
        Sandbox.write(jdk.resolve("bin").resolve(name), script),
        PosixFilePermissions.fromString("rwx------"));
  }

  private static Path copy(String name, Path folder) throws IOException {
    Path file = Checkout.ROOT.resolve(name);
    return Files.copy(file, Files.createDirectories(folder).resolve(file.getFileName()));
  }
}
