package dev.patchbay.oauth;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Whoever can sign in with a browser. */
public interface Person {
  /**
   * Has the person open the page. A redirect that is pasted in place of reaching Patchbay goes to
   * {@code pasted}.
   */
  void visit(URI page, Predicate<String> pasted);

  /**
   * What the person has where the provider registers no clients: a token, or a client of their own.
   */
  sealed interface Substitute {
    /** An access token or API key. */
    record Pasted(String token) implements Substitute {}

    /** A client that the person has registered. The secret is null for a public one. */
    record OwnClient(String id, @Nullable String secret) implements Substitute {}
  }

  /**
   * Empty if the person cannot be asked. The URI is the one to register; null if the server has no
   * OAuth.
   */
  default Optional<Substitute> askForSubstitute(@Nullable URI redirectUri) throws IOException {
    return Optional.empty();
  }
}
