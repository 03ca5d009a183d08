package dev.patchbay.oauth;

import com.nimbusds.oauth2.sdk.id.State;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.upstream.Challenge;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A sign-in to a server in two steps, with the redirect at the console. Nothing waits between them,
 * so any node can take the second.
 */
public record ConsoleSignIn(ServerAccount account) {
  public static final String CALLBACK_PATH = "/connections/callback";

  /**
   * A sign-in that is under way.
   *
   * @param saved for {@link #finish}; it holds secrets
   */
  public record Begun(URI page, Fields saved) {}

  /** Empty if no person is needed, and the sign-in is done. */
  public Optional<Begun> begin(String baseUrl, String state) throws IOException {
    if (account.server.signIn().asItself()) {
      account.logIn((page, pasted) -> {}, List.of());
      return Optional.empty();
    }
    ProviderHttp http = account.http();
    Protection protection =
        Protection.discover(http, account.server, account.probe(Map.of()).orElse(Challenge.NONE))
            .orElseThrow(
                () ->
                    new OAuthException(
                        "The server does not use OAuth. If it needs a token, give that."));
    Grant earlier = account.stored();
    CodeRequest request =
        new BrowserSignIn(http, protection, account.server.signIn())
            .requestFor(
                URI.create(baseUrl + CALLBACK_PATH),
                earlier,
                account.scopesFor(protection, earlier, earlier.wantedScopes()));
    return Optional.of(
        new Begun(
            request.page(http, protection.provider(), new State(state), true),
            request.toJson().with("holder", holder())));
  }

  /** The parameters are those of a redirect whose state has been checked. */
  public void finish(Fields saved, Map<String, List<String>> parameters) throws IOException {
    if (!holder().equals(saved.text("holder"))) {
      throw new OAuthException("The server has changed since the sign-in began. Sign in again.");
    }
    account.keep(CodeRequest.read(saved).redeem(account.http(), parameters));
  }

  private String holder() {
    return Json.arrayOfText(account.holder.columns()).toString();
  }
}
