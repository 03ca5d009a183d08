package dev.patchbay.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A way to start {@code ./patchbay}, in a folder and with a home of its own. It can be reused. */
public final class Launch {
  private static final String LISTENING = "Patchbay is listening on (https?://\\S+)";

  private final Sandbox sandbox;
  private final Path folder;
  private final ProcessBuilder process = new ProcessBuilder();
  private final List<String> options = new ArrayList<>();
  private Path launcher = Checkout.LAUNCHER;

  Launch(Sandbox sandbox) {
    this.sandbox = sandbox;
    folder = sandbox.newFolder();
    process.directory(folder.toFile());
    process.environment().keySet().removeIf(Launch::isSetting);
    // Few tests run long enough to repay the optimising compiler.
    env("PATCHBAY_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    env("PATCHBAY_HOME", home().toString());
  }

  /** Starts another Patchbay than this checkout's. */
  public Launch launcher(Path script) {
    launcher = script;
    return this;
  }

  /** The working directory. */
  public Path folder() {
    return folder;
  }

  public Path home() {
    return folder.resolve("home");
  }

  /** The bytes of every file in the home, as text, in which to look for secrets. */
  public String storedText() {
    Database database = Database.in(home());
    if (database.url() != null) {
      return assertDoesNotThrow(() -> database.value("SELECT database_to_xml(false, false, '')"));
    }
    try (Stream<Path> files = Files.walk(home())) {
      StringBuilder text = new StringBuilder();
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        text.append(Files.readString(file, StandardCharsets.ISO_8859_1));
      }
      return text.toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path configFile() {
    return folder.resolve("patchbay.json");
  }

  /** Writes the config file and names it with {@code --config}. */
  public Launch config(String text) {
    return options("--config", Sandbox.write(configFile(), text).toString());
  }

  /** Makes this a transparent bridge to one mock. */
  public Launch bridgeTo(Mock server) {
    return options(server.bridgeArguments().toArray(String[]::new));
  }

  /** Adds arguments that follow those of the command. */
  public Launch options(String... arguments) {
    options.addAll(List.of(arguments));
    return this;
  }

  public Launch env(String name, String value) {
    process.environment().put(name, value);
    if (name.equals("PATCHBAY_HOME")) {
      process.environment().putAll(Database.in(Path.of(value)).environment());
    }
    return this;
  }

  /** The whole environment, for a program that starts Patchbay itself. */
  public Map<String, String> environment() {
    return Map.copyOf(process.environment());
  }

  /** The whole command line, for a program that starts Patchbay itself. */
  public List<String> commandLine(String... command) {
    List<String> line = new ArrayList<>(List.of(launcher.toString()));
    line.addAll(List.of(command));
    line.addAll(options);
    return line;
  }

  public Patchbay start(Transport transport) {
    return transport == Transport.HTTP ? serve() : stdio();
  }

  public Patchbay stdio(String... command) {
    return new Patchbay(sandbox, spawn(command), null);
  }

  /** Serves HTTP on a free port, and waits until it listens. */
  public Patchbay serve() {
    return listening(spawn("serve", "--port", "0"));
  }

  /** Waits until a Patchbay that was spawned to serve HTTP listens. */
  public Patchbay listening(Child child) {
    String url = child.awaitStderr(LISTENING).group(1).replace("//0.0.0.0:", "//127.0.0.1:");
    return new Patchbay(sandbox, child, URI.create(url));
  }

  /** Runs a command to its end, with nothing on stdin. */
  public Child.Exit run(String... command) {
    return spawn(command).finish();
  }

  /** Runs a command that must succeed, and gives its stdout. */
  public String succeed(String... command) {
    Child.Exit exit = run(command);
    assertThat(exit.code()).as("%s", exit).isZero();
    return exit.stdout().strip();
  }

  public Child spawn(String... command) {
    return sandbox.start(process.command(commandLine(command)));
  }

  /** A developer's own settings must not change what a test sees. */
  private static boolean isSetting(String variable) {
    String name = variable.toUpperCase(Locale.ROOT);
    return name.matches("(PATCHBAY|PLUGGEDIN|VULNMATTER|VM|MASTER|OTEL|LOG)_.*|.*_PROXY");
  }
}
