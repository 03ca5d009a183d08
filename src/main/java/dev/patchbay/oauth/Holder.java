package dev.patchbay.oauth;

import dev.patchbay.io.Digests;
import dev.patchbay.upstream.Scope;
import java.net.URI;
import java.util.List;
import java.util.Objects;

/** Whose credentials, for which server at which URL. They serve no other. */
record Holder(Scope scope, String server, URI url) {
  /** The values of the four columns that name it. */
  List<String> columns() {
    return List.of(
        scope.workspace(),
        server,
        Digests.sha256(url.toString()),
        Objects.toString(scope.user(), ""));
  }

  @Override
  public String toString() {
    return "the sign-in to '" + server + "'";
  }
}
