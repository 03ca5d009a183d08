package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Target;
import dev.patchbay.hosted.Account;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options of the plugged.in proxy, which join an account of its hosted App. */
final class HostedOptions {
  private static final String KEY = "--pluggedin-api-key";
  private static final String BASE_URL = "--pluggedin-api-base-url";

  @Option(
      names = KEY,
      paramLabel = "KEY",
      scope = ScopeType.INHERIT,
      description = "Add the servers of a plugged.in account. Default: $PLUGGEDIN_API_KEY.")
  private @Nullable String key;

  @Option(
      names = BASE_URL,
      paramLabel = "URL",
      scope = ScopeType.INHERIT,
      description = "Default: $PLUGGEDIN_API_BASE_URL, or https://plugged.in.")
  private @Nullable String baseUrl;

  private final Map<String, String> environment;

  HostedOptions(Map<String, String> environment) {
    this.environment = environment;
  }

  boolean isInUse() {
    return !given(key, "PLUGGEDIN_API_KEY").isEmpty();
  }

  @Nullable Account account() {
    if (!isInUse()) {
      return null;
    }
    String secret = given(key, "PLUGGEDIN_API_KEY");
    if (!secret.matches("[!-~]{1,1024}")) {
      throw new ConfigException(
          "The plugged.in key has spaces or unusual characters. Copy it again.");
    }
    return new Account(
        address(given(baseUrl, "PLUGGEDIN_API_BASE_URL")),
        secret,
        !given(null, "PLUGGEDIN_UUID_TOOL_PREFIXING").equals("false"));
  }

  private static URI address(String text) {
    String names = BASE_URL + " or PLUGGEDIN_API_BASE_URL";
    if (!text.matches("(?is)|https?://.*")) {
      throw new ConfigException(names + " is not a web address. Start it with https://.");
    }
    return ConfigException.about(
        names, () -> Target.Remote.parseUrl(text.isEmpty() ? "https://plugged.in" : text));
  }

  /**
   * One of the proxy's unprefixed variables, which mean something to Patchbay only in its place.
   */
  Optional<String> proxyVariable(String name) {
    return Optional.of(given(null, name)).filter(value -> isInUse() && !value.isEmpty());
  }

  private String given(@Nullable String flag, String variable) {
    return (flag != null ? flag : environment.getOrDefault(variable, "")).strip();
  }
}
