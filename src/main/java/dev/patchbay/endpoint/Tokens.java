package dev.patchbay.endpoint;

import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import io.vertx.core.Future;
import java.util.Optional;

/** Lets in the users of an identity provider, beside the keys. It is asked on the event loop. */
public interface Tokens {
  /** Where resource metadata is published, with the resource's path after it. */
  String METADATA_PATH = "/.well-known/oauth-protected-resource";

  /** Whether there is a provider now. If so, every client needs a token or a key. */
  boolean isInUse();

  /** Fails with the reason for a refusal. */
  Future<Identity> identify(Bearer bearer);

  boolean gave(Identity identity);

  /** False once the rules that gave the identity have changed. */
  boolean stillAdmits(Identity identity);

  /** What anyone may read at this path, such as resource metadata. */
  Optional<Json> document(String path, String baseUrl);

  /** The {@code WWW-Authenticate} of a 401 for this URL. */
  String challenge(String baseUrl, String path, boolean hadToken);
}
