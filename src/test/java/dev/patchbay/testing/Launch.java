package dev.patchbay.testing;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A way to start {@code ./patchbay}, in a folder and with a home of its own. It can be reused. */
public final class Launch {
  private static final String LISTENING = "Patchbay is listening on (http://\\S+)";

  private final Sandbox sandbox;
  private final Path folder;
  private final ProcessBuilder process = new ProcessBuilder();
  private final List<String> options = new ArrayList<>();

  Launch(Sandbox sandbox) {
    this.sandbox = sandbox;
    folder = sandbox.newFolder();
    process.directory(folder.toFile());
    process.environment().keySet().removeIf(Launch::isSetting);
    env("PATCHBAY_HOME", home().toString());
  }

  /** The working directory. */
  public Path folder() {
    return folder;
  }

  public Path home() {
    return folder.resolve("home");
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
    return this;
  }

  /** The whole environment, for a program that starts Patchbay itself. */
  public Map<String, String> environment() {
    return Map.copyOf(process.environment());
  }

  /** The whole command line, for a program that starts Patchbay itself. */
  public List<String> commandLine(String... command) {
    List<String> line = new ArrayList<>(List.of(Checkout.LAUNCHER.toString()));
    line.addAll(List.of(command));
    line.addAll(options);
    return line;
  }

  public Patchbay start(Transport transport) {
    return transport == Transport.HTTP ? serve() : stdio();
  }

  public Patchbay stdio() {
    return new Patchbay(sandbox, spawn(), null);
  }

  /** Serves HTTP on a free port, and waits until it listens. */
  public Patchbay serve() {
    return listening(spawn("serve", "--port", "0"));
  }

  /** Waits until a Patchbay that was spawned to serve HTTP listens. */
  public Patchbay listening(Child child) {
    return new Patchbay(sandbox, child, URI.create(child.awaitStderr(LISTENING).group(1)));
  }

  /** Runs a command to its end, with nothing on stdin. */
  public Child.Exit run(String... command) {
    return spawn(command).finish();
  }

  public Child spawn(String... command) {
    return sandbox.start(process.command(commandLine(command)));
  }

  /** A developer's own settings must not change what a test sees. */
  private static boolean isSetting(String variable) {
    String name = variable.toUpperCase(Locale.ROOT);
    return name.startsWith("PATCHBAY_") || name.endsWith("_PROXY") || name.equals("LOG_LEVEL");
  }
}
