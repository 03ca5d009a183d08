package dev.patchbay.e2e.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a new user gets from {@code git clone} builds and runs, with nothing that git ignores. */
@Tag("node")
class CloneTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void aCloneBuildsWithoutAWarningOnTheNewestJdkAndRelaysACall() {
    Path clone = sandbox.newFolder().resolve("my clone");
    git(clone.getParent(), "clone", commitWorkingTree().toUri().toString(), clone.toString());
    Launch launch =
        sandbox
            .patchbay()
            .launcher(clone.resolve("patchbay"))
            .env("JAVA_HOME", Jdks.newest().toString());

    Child.Exit first = launch.spawn("--version").finish(Jobs.BUILD_LIMIT);

    assertThat(first.stdout()).startsWith("patchbay ");
    assertThat(first.stderr().lines())
        .allMatch(line -> line.matches("(patchbay: (building|preparing)|mvnw: ).*"));
    Jobs.relayACall(sandbox, launch);
    assertThat(git(clone, "status", "--porcelain")).isEmpty();
  }

  /** In a repository of its own, which leaves the checkout's index and objects alone. */
  private static Path commitWorkingTree() {
    Path origin = sandbox.newFolder();
    String repository = "--git-dir=" + origin;
    git(origin, "init", "--bare");
    git(Checkout.ROOT, repository, "--work-tree=.", "add", "--all");
    git(Checkout.ROOT, repository, "--work-tree=.", "commit", "--message=The working tree");
    return origin;
  }

  private static String git(Path folder, String... arguments) {
    ProcessBuilder git =
        new ProcessBuilder("git", "-c", "user.name=test", "-c", "user.email=test@example.com");
    git.command().addAll(List.of(arguments));
    git.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
    git.environment().put("GIT_CONFIG_GLOBAL", "/dev/null");
    return Jobs.succeed(sandbox, git.directory(folder.toFile()));
  }
}
