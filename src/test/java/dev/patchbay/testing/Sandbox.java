package dev.patchbay.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/**
 * Owns the processes, connections and folders of a test class. What a test starts ends with that
 * test, and what {@code @BeforeAll} starts ends with the class. A failure is reported together with
 * the stderr of every process.
 *
 * <pre>{@code @RegisterExtension static final Sandbox sandbox = new Sandbox();}</pre>
 */
public final class Sandbox
    implements BeforeEachCallback,
        AfterEachCallback,
        AfterAllCallback,
        TestExecutionExceptionHandler,
        LifecycleMethodExecutionExceptionHandler {
  private static final int REPORTED_STDERR_CHARS = 4000;

  private final Deque<AutoCloseable> owned = new ConcurrentLinkedDeque<>();
  private int ownedByClass;

  public Mock.Builder mock(String name) {
    return new Mock.Builder(this, name);
  }

  /** Patchbay with no config file. */
  public Launch patchbay() {
    return new Launch(this);
  }

  public Launch patchbay(Config config) {
    return patchbay().config(config.toString());
  }

  public Child start(ProcessBuilder process) {
    return own(new Child(process));
  }

  public Path newFolder() {
    try {
      Path folder = Files.createTempDirectory("patchbay-test-").toRealPath();
      own(() -> delete(folder));
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public <T extends AutoCloseable> T own(T resource) {
    owned.push(resource);
    return resource;
  }

  /** Writes a file, and any folders that lead to it. */
  public static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    ownedByClass = owned.size();
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    closeAllBut(ownedByClass);
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    closeAllBut(0);
  }

  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    throw withStderr(failure);
  }

  @Override
  public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    throw withStderr(failure);
  }

  private Throwable withStderr(Throwable failure) {
    for (AutoCloseable resource : owned) {
      if (resource instanceof Child child && !child.stderr().isEmpty()) {
        String stderr = child.stderr();
        String tail = stderr.substring(Math.max(0, stderr.length() - REPORTED_STDERR_CHARS));
        Throwable note = new Throwable("stderr of " + child + ":\n" + tail);
        note.setStackTrace(new StackTraceElement[0]);
        failure.addSuppressed(note);
      }
    }
    return failure;
  }

  private void closeAllBut(int oldest) throws Exception {
    Exception failure = null;
    while (owned.size() > oldest) {
      try {
        owned.pop().close();
      } catch (Exception e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    }
  }
}
