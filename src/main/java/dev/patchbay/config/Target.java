package dev.patchbay.config;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a server is. Any part may hold a secret, so only the label is fit for a message. */
public sealed interface Target {
  String label();

  /** A program that speaks on stdio. */
  record Command(String program, List<String> args, Map<String, String> env, @Nullable Path cwd)
      implements Target {
    @Override
    public String label() {
      return program.substring(Math.max(program.lastIndexOf('/'), program.lastIndexOf('\\')) + 1);
    }
  }

  /** How a remote server is spoken to. */
  enum Wire {
    /** Streamable HTTP, or else HTTP+SSE. */
    AUTO,
    HTTP,
    SSE,
    WS
  }

  /** A server behind a URL. */
  record Remote(URI url, Wire wire, Map<String, String> headers, Reach reach, SignIn signIn)
      implements Target {
    private static final Set<String> TRANSPORT_HEADERS =
        Set.of("content-length", "transfer-encoding", "connection", "upgrade", "te", "trailer");
    private static final int MAX_HEADER_BYTES = 8192;

    /** Reads a URL; the exception says what is wrong without repeating it. */
    public static URI parseUrl(String text) {
      try {
        URI url = new URI(text.strip());
        if (url.getHost() != null
            && url.getPort() <= 65535
            && String.valueOf(url.getScheme()).matches("(?i)(http|ws)s?")) {
          return URI.create(url.toASCIIString());
        }
      } catch (URISyntaxException e) {
        throw new ConfigException(
            "the URL is malformed (" + e.getReason() + "). Percent-encode unusual characters.");
      }
      throw new ConfigException(
          "the URL needs a scheme and a host. Start it with http://, https://, ws:// or wss://.");
    }

    public static Remote of(URI url, Wire wire, Map<String, String> headers) {
      boolean webSocket = url.getScheme().toLowerCase(Locale.ROOT).startsWith("ws");
      return new Remote(url, webSocket ? Wire.WS : wire, headers, Reach.ANYWHERE, SignIn.DEFAULT);
    }

    /** For a URL that the operator did not write. */
    public Remote within(Reach allowed) {
      return new Remote(url, wire, headers, allowed, signIn);
    }

    public Remote with(SignIn other) {
      return new Remote(url, wire, headers, reach, other);
    }

    /** Whether the operator has given it a credential that takes the place of a sign-in. */
    public boolean hasOwnAuthorization() {
      return url.getUserInfo() != null
          || headers.keySet().stream().anyMatch("Authorization"::equalsIgnoreCase);
    }

    /** Gives the value as it is sent. The exception names the header, never the value. */
    public static String checkHeader(String name, String value) {
      String trimmed = value.strip();
      if (!name.matches("[-!#$%&'*+.^_`|~0-9A-Za-z]+")) {
        throw new ConfigException(
            "a header's name is not valid in HTTP. Use letters, digits and hyphens, and no colon.");
      }
      if (TRANSPORT_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
        throw new ConfigException("the header '" + name + "' is set by the transport. Remove it.");
      }
      if (!trimmed.matches("[\\t -~]*") || trimmed.length() > MAX_HEADER_BYTES) {
        throw new ConfigException(
            "the value of the header '"
                + name
                + "' cannot be sent. Use one line of printable ASCII, of at most 8 KiB.");
      }
      return trimmed;
    }

    @Override
    public String label() {
      return url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
    }
  }

  /**
   * A server inside Patchbay's own process. It is restarted when it no longer equals what it was.
   */
  non-sealed interface Local extends Target {}

  /** An entry that cannot be used, as when it has a mistake or a variable is not set. */
  record Unusable(String reason) implements Target {
    @Override
    public String label() {
      return "unusable";
    }
  }
}
