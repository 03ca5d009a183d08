package dev.patchbay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code ./mvnw}, with a repository on disk that holds a stand-in for Maven. */
class MavenWrapperTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String FILE = "apache-maven-1.2.3-bin.tar.gz";

  private Path folder;
  private Path download;

  @BeforeEach
  void publishMaven() throws IOException {
    folder = sandbox.newFolder();
    Path maven =
        Sandbox.write(folder.resolve("apache-maven-1.2.3/bin/mvn"), "#!/bin/sh\necho \"mvn $*\"\n");
    Files.setPosixFilePermissions(maven, PosixFilePermissions.fromString("rwx------"));
    download =
        Files.createDirectories(folder.resolve("repo/org/apache/maven/apache-maven/1.2.3"))
            .resolve(FILE);
    sandbox
        .start(
            new ProcessBuilder("tar", "-czf", download.toString(), "apache-maven-1.2.3")
                .directory(folder.toFile()))
        .finish();
    Files.copy(Checkout.ROOT.resolve("mvnw"), folder.resolve("mvnw"));
  }

  @Test
  void mavenIsDownloadedOnce() throws Exception {
    pin(
        HexFormat.of()
            .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(download))));

    assertThat(runWrapper().stdout()).isEqualTo("mvn verify\n");
    Files.delete(download);
    assertThat(runWrapper()).isEqualTo(new Child.Exit(0, "mvn verify\n", ""));
  }

  @Test
  void aDownloadWithAnotherChecksumIsNotKept() {
    pin("0".repeat(64));

    Child.Exit exit = runWrapper();

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.stderr()).contains("SHA-256");
    assertThat(folder.resolve("my home/wrapper/dists")).isEmptyDirectory();
  }

  private void pin(String checksum) {
    Sandbox.write(
        folder.resolve(".mvn/wrapper/maven-wrapper.properties"),
        "distributionUrl=file:///unused/" + FILE + "\ndistributionSha256Sum=" + checksum + "\n");
  }

  private Child.Exit runWrapper() {
    ProcessBuilder wrapper = new ProcessBuilder("sh", folder.resolve("mvnw").toString(), "verify");
    wrapper.environment().put("MAVEN_USER_HOME", folder.resolve("my home").toString());
    wrapper.environment().put("MVNW_REPOURL", folder.resolve("repo").toUri().toString());
    return sandbox.start(wrapper).finish();
  }
}
