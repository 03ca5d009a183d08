package dev.patchbay.oauth;

import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits on loopback for the provider's redirect, and takes only the one that bears its state. */
final class Callback implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  final State state = new State();
  final URI uri;
  private final HttpServer server;
  private final CompletableFuture<Map<String, List<String>>> redirect = new CompletableFuture<>();

  private Callback(URI wanted, int port) throws IOException {
    this.server =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName(wanted.getHost()), port), 0);
    this.uri =
        URI.create(
            "http://"
                + wanted.getHost()
                + ":"
                + server.getAddress().getPort()
                + wanted.getRawPath());
    server.createContext("/", this::answer);
    server.start();
  }

  /** A client that the console registered has its redirect there. */
  static boolean canTake(URI redirectUri) {
    return !redirectUri.getPath().endsWith(ConsoleSignIn.CALLBACK_PATH);
  }

  /** A client that is yet to be registered can do with any port. */
  static Callback open(URI wanted, boolean anyPortWillDo) throws IOException {
    try {
      return new Callback(wanted, wanted.getPort());
    } catch (BindException e) {
      if (anyPortWillDo) {
        return new Callback(wanted, 0);
      }
      throw new OAuthException(
          "The redirect URI "
              + wanted
              + " is in use, perhaps by another sign-in. Finish that one, or set \"redirectUri\" in the server's \"oauth\".");
    }
  }

  private void answer(HttpExchange exchange) throws IOException {
    Optional<Map<String, List<String>>> parameters =
        parametersOf(exchange.getRequestURI().toString());
    byte[] page =
        (parameters.isPresent()
                ? "Patchbay has your provider's answer. You can close this page."
                : "This is not the sign-in that Patchbay waits for.")
            .getBytes(StandardCharsets.UTF_8);
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
      exchange.sendResponseHeaders(parameters.isPresent() ? 200 : 400, page.length);
      exchange.getResponseBody().write(page);
    } finally {
      parameters.ifPresent(redirect::complete);
    }
  }

  /** Whether the address is the redirect of this very sign-in. */
  boolean offer(String address) {
    return parametersOf(address).map(redirect::complete).isPresent();
  }

  private Optional<Map<String, List<String>>> parametersOf(String address) {
    try {
      return Optional.of(
              URLUtils.parseParameters(
                  address.strip().replaceFirst("^[^?]*\\??", "").replaceFirst("#.*", "")))
          .filter(parameters -> List.of(state.getValue()).equals(parameters.get("state")));
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  Map<String, List<String>> await() throws IOException {
    try {
      return redirect.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException | ExecutionException e) {
      throw new OAuthException("Nobody signed in within " + PATIENCE.toMinutes() + " minutes.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The sign-in was cancelled.");
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
