package dev.patchbay.testing;

import static dev.patchbay.testing.Json.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The mock server in {@code src/test/node/mock}, where {@code options.js} lists its options and
 * {@code tools.js} its tools. Patchbay starts a stdio mock; any other runs from the outset.
 */
public final class Mock {
  private static final Path SCRIPT = Checkout.NODE_PROJECT.resolve("mock/main.js");

  private final Sandbox sandbox;
  private final Path folder;
  private final ObjectNode options;
  private final Journal journal;
  private Child process;

  private Mock(Sandbox sandbox, Path folder, ObjectNode options) {
    this.sandbox = sandbox;
    this.folder = folder;
    this.options = options;
    journal = new Journal(Sandbox.write(Path.of(options.get("journal").asText()), ""));
    Sandbox.write(optionsFile(), options.toString());
    sandbox.own(() -> processes().forEach(ProcessHandle::destroyForcibly));
  }

  public String name() {
    return options.get("name").asText();
  }

  /** What the mock has received. */
  public Journal journal() {
    return journal;
  }

  public List<String> command() {
    return List.of(Checkout.program("node"), SCRIPT.toString(), optionsFile().toString());
  }

  public String url() {
    String scheme = transport().equals("ws") ? "ws" : "http";
    // The path gives no hint of the transport.
    return scheme + "://127.0.0.1:" + options.required("port") + "/server";
  }

  /** An entry for {@code mcpServers} that states neither transport nor era. */
  public ObjectNode entry() {
    return isRemote() ? object("url", url()) : Config.command(command());
  }

  /** Changes an option for the processes that start from now on. */
  public void setOption(String name, Object value) {
    Sandbox.write(optionsFile(), options.set(name, Json.tree(value)).toString());
  }

  /** Lets a mock that was built {@link Builder#gated} finish starting. */
  public void openGate() {
    Sandbox.write(folder.resolve("gate"), "");
  }

  /** Kills a remote mock. Its port then refuses connections. */
  public void stop() {
    process.kill();
  }

  /** Starts a remote mock, on the port that it had before if it has run already. */
  public void listen() {
    process = sandbox.start(new ProcessBuilder(command()));
    setOption("port", Integer.parseInt(process.awaitStdout("\\d+").group()));
  }

  /** The mock's processes that still run, grandchildren too, whoever started them. */
  public List<ProcessHandle> processes() {
    return Stream.concat(journal.events("start").stream(), journal.events("grandchild").stream())
        .flatMap(event -> ProcessHandle.of(event.json().get("pid").asLong()).stream())
        .filter(this::runsThisMock)
        .toList();
  }

  List<String> bridgeArguments() {
    return isRemote()
        ? List.of("--url", url())
        : Stream.concat(Stream.of("--"), command().stream()).toList();
  }

  /** The id of a process that has ended may since have gone to another. */
  private boolean runsThisMock(ProcessHandle candidate) {
    return candidate.info().commandLine().orElse("").contains(optionsFile().toString());
  }

  private Path optionsFile() {
    return folder.resolve("options.json");
  }

  private String transport() {
    return options.get("transport").asText();
  }

  private boolean isRemote() {
    return !transport().equals("stdio");
  }

  /** By default, a legacy server on stdio with all the mock's tools and nothing else. */
  public static final class Builder {
    private final Sandbox sandbox;
    private final Path folder;
    private final ObjectNode options;

    Builder(Sandbox sandbox, String name) {
      this.sandbox = sandbox;
      folder = sandbox.newFolder();
      options = object("name", name, "journal", folder.resolve("journal.jsonl").toString());
      kind(ServerKind.LEGACY_STDIO);
    }

    public Builder kind(ServerKind kind) {
      return era(kind.era()).option("transport", kind.type()).option("replies", kind.replies());
    }

    public Builder era(Era era) {
      return option("era", era.name().toLowerCase(Locale.ROOT));
    }

    /** Each tool is a name or a whole definition. */
    public Builder tools(Object... tools) {
      return option("tools", tools);
    }

    public Builder prompts(String... names) {
      return option("prompts", Stream.of(names).map(name -> object("name", name)).toList());
    }

    public Builder resources(String... uris) {
      return option("resources", named("uri", uris));
    }

    public Builder templates(String... uriTemplates) {
      return option("templates", named("uriTemplate", uriTemplates));
    }

    /** A stdio mock that reads nothing until {@link Mock#openGate}. */
    public Builder gated() {
      return option("startGate", folder.resolve("gate").toString());
    }

    public Builder option(String name, Object value) {
      options.set(name, Json.tree(value));
      return this;
    }

    public Mock start() {
      Mock mock = new Mock(sandbox, folder, options);
      if (mock.isRemote()) {
        mock.listen();
      }
      return mock;
    }

    private List<ObjectNode> named(String key, String... values) {
      return Stream.of(values).map(value -> object(key, value, "name", value)).toList();
    }
  }
}
