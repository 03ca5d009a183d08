package dev.patchbay.e2e.oauth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Launch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.stream.Stream;

/** What a person does to sign in. */
final class Logins {
  /** For BROWSER. */
  static final String BROWSER = "node '" + Checkout.NODE_PROJECT.resolve("oauth/browser.js") + "'";

  private Logins() {}

  static Child start(Launch launch, String... arguments) {
    return launch.spawn(
        Stream.concat(Stream.of("login", "--no-browser"), Stream.of(arguments))
            .toArray(String[]::new));
  }

  static void logIn(Launch launch, String... arguments) {
    openLink(start(launch, arguments));
  }

  static URI linkOf(Child login) {
    return URI.create(login.awaitStderr("Sign in at (\\S+)").group(1));
  }

  static void openLink(Child login) {
    Site.HTTP
        .sendAsync(HttpRequest.newBuilder(linkOf(login)).build(), BodyHandlers.discarding())
        .join();
    assertSignedIn(login);
  }

  static void assertSignedIn(Child login) {
    Child.Exit exit = login.finish();
    assertThat(exit.stderr()).contains("Signed in to").doesNotContain(Provider.CANARY);
    assertThat(exit.code()).isZero();
  }

  static String freeRedirectUri() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return "http://127.0.0.1:" + socket.getLocalPort() + "/callback";
    }
  }
}
