package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target.Remote;
import dev.patchbay.config.Target.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

@Command(
    name = "vulnmatter",
    sortOptions = false,
    abbreviateSynopsis = true,
    description =
        "Bridge stdio to the server that VULNMATTER_* and VM_* describe. Unknown arguments are ignored.",
    footerHeading = "%nVariables:%n",
    footer = {
      "  VULNMATTER_API_KEY      the header's value, as it is",
      "  VULNMATTER_MCP_URL      the SSE endpoint",
      "  VULNMATTER_WS_URL       the WebSocket endpoint, used if it is set",
      "  VM_TRANSPORT            sse or ws, to choose",
      "  VM_HEADER               the header's name; X-API-Key by default",
      "  VM_DEBUG, VM_SG_DEBUG   1 or true for debug logs"
    })
final class VulnmatterCommand implements Callable<Integer> {
  private static final String KEY = "VULNMATTER_API_KEY";
  private static final String SSE_URL = "VULNMATTER_MCP_URL";
  private static final String WS_URL = "VULNMATTER_WS_URL";

  @Option(names = "--timeout", paramLabel = "MS", description = "How long to wait for the server.")
  private @Nullable Integer timeoutMillis;

  @Option(
      names = "--logLevel",
      paramLabel = "LEVEL",
      description = "debug, info, warn, error or none.")
  private @Nullable String logLevel;

  @Option(names = "--help", usageHelp = true, description = "Print this help.")
  boolean help;

  @SuppressWarnings("UnusedVariable") // its presence is what lets them by
  @Unmatched
  private List<String> ignored = new ArrayList<>();

  private final Terminal terminal;

  VulnmatterCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  /** A client may add an option that the user has given already. The last one counts. */
  @Spec
  void allowRepeats(CommandSpec spec) {
    spec.parser().overwrittenOptionsAllowed(true);
  }

  @Override
  public Integer call() {
    Sources sources = new Sources(withLogLevel(), null);
    sources.useVulnmatter(withTimeout(ServerConfig.bridged(target(), ServerConfig.Era.AUTO)));
    return Service.onStdio(sources);
  }

  private Remote target() {
    if (variable(KEY).isEmpty()) {
      throw new ConfigException(KEY + " is not set. Set it to your API key.");
    }
    Wire wire = wire();
    String urlName = wire == Wire.WS ? WS_URL : SSE_URL;
    if (variable(urlName).isEmpty()) {
      throw new ConfigException(
          variable("VM_TRANSPORT").isEmpty()
              ? "Neither " + SSE_URL + " nor " + WS_URL + " is set. Set one to the server's URL."
              : "VM_TRANSPORT is "
                  + variable("VM_TRANSPORT")
                  + ", but "
                  + urlName
                  + " is not set. Set it to the server's URL.");
    }
    String header = variable("VM_HEADER").isEmpty() ? "X-API-Key" : variable("VM_HEADER");
    return Remote.of(
        ConfigException.about(urlName, () -> Remote.parseUrl(variable(urlName))),
        wire,
        Map.of(
            header,
            ConfigException.about(
                "VM_HEADER and " + KEY, () -> Remote.checkHeader(header, variable(KEY)))));
  }

  private Wire wire() {
    return switch (variable("VM_TRANSPORT").toLowerCase(Locale.ROOT)) {
      case "" -> variable(WS_URL).isEmpty() ? Wire.SSE : Wire.WS;
      case "sse" -> Wire.SSE;
      case "ws" -> Wire.WS;
      default ->
          throw new ConfigException(
              "VM_TRANSPORT is '" + variable("VM_TRANSPORT") + "'. Use sse or ws.");
    };
  }

  private ServerConfig withTimeout(ServerConfig server) {
    if (timeoutMillis == null) {
      return server;
    }
    if (timeoutMillis <= 0) {
      throw new ConfigException(
          "--timeout is " + timeoutMillis + ". Use a number of milliseconds above 0.");
    }
    Duration limit = Duration.ofMillis(timeoutMillis);
    return server.with(
        new ServerConfig.Timeouts(limit, limit, server.timeouts().withQuiet(limit).ceiling()));
  }

  private Terminal withLogLevel() {
    Map<String, String> environment = new HashMap<>(terminal.environment());
    if (logLevel != null) {
      environment.put("LOG_LEVEL", logLevel.equalsIgnoreCase("none") ? "off" : logLevel);
    } else if (Stream.of("VM_DEBUG", "VM_SG_DEBUG")
        .anyMatch(name -> variable(name).matches("(?i)1|true"))) {
      environment.put("LOG_LEVEL", "debug");
    }
    return new Terminal(terminal.in(), terminal.out(), environment);
  }

  private String variable(String name) {
    return terminal.environment().getOrDefault(name, "").strip();
  }
}
