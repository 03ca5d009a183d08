package dev.patchbay.oauth;

import dev.patchbay.config.Target;
import dev.patchbay.net.WebReply;
import dev.patchbay.net.WebRequest;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.upstream.Challenge;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One holder's standing with one server: all the ways to get a token, and to keep one. Every method
 * blocks.
 */
public final class ServerAccount {
  private static final Fields PROBE =
      Message.request(ListKind.TOOLS.method, Fields.EMPTY).withId(Json.of(0)).json();

  final Holder holder;
  final Target.Remote server;
  private final Grants grants;
  private final Supplier<ProviderHttp> http;

  ServerAccount(Holder holder, Target.Remote server, Grants grants, Supplier<ProviderHttp> http) {
    this.holder = holder;
    this.server = server;
    this.grants = grants;
    this.http = http;
  }

  Grant stored() {
    return grants.read(holder);
  }

  void keep(Grant grant) {
    grants.replace(holder, grant);
  }

  ProviderHttp http() {
    return http.get();
  }

  public boolean isSignedIn() {
    return stored().token().isPresent();
  }

  /**
   * Signs in anew, with the scopes from before, those that the server has asked for since, and any
   * more.
   */
  public void logIn(Person person, List<String> moreScopes) throws IOException {
    Grant earlier = stored();
    Challenge challenge = probe(Map.of()).orElse(Challenge.NONE);
    List<String> scopes = Scopes.union(earlier.wantedScopes(), moreScopes);
    if (server.signIn().asItself()) {
      grants.replace(holder, forItself(earlier, challenge, scopes));
    } else if (signIn(person, challenge, scopes).isEmpty()) {
      if (!(person.askForSubstitute(null).orElse(null)
          instanceof Person.Substitute.Pasted pasted)) {
        throw new OAuthException("The server does not use OAuth, and no token was given.");
      }
      useToken("Authorization", pasted.token());
    }
  }

  /** Stores a secret that a person has, once the server has not refused it. */
  public void useToken(String header, String secret) throws IOException {
    Grant grant = Grant.ofPasted(header, secret);
    if (probe(grant.token().headers())
        .filter(challenge -> !challenge.wantsMoreScope())
        .isPresent()) {
      throw new OAuthException("The server refuses that token (HTTP 401), so it was not stored.");
    }
    grants.replace(holder, grant);
  }

  /** Whether anyone was signed in. */
  public boolean logOut() {
    return grants.delete(holder);
  }

  /** Empty if the server shows no sign of OAuth. */
  Optional<Grant> signIn(Person person, Challenge challenge, List<String> moreScopes)
      throws IOException {
    Optional<Protection> protection = Protection.discover(http.get(), server, challenge);
    if (protection.isEmpty()) {
      return Optional.empty();
    }
    Grant earlier = stored();
    return Optional.of(
        grants.replace(
            holder,
            new BrowserSignIn(http.get(), protection.get(), server.signIn())
                .run(person, earlier, scopesFor(protection.get(), earlier, moreScopes))));
  }

  /** The entry's own scopes take the place of those that the server suggests at first. */
  List<String> scopesFor(Protection protection, Grant earlier, List<String> more) {
    boolean sameProvider =
        earlier.client() != null
            && earlier.client().issuer().equals(protection.provider().issuer());
    List<String> first =
        server.signIn().scopes().isEmpty() ? protection.scopes() : server.signIn().scopes();
    return Scopes.union(Scopes.union(sameProvider ? earlier.scopes() : List.of(), first), more);
  }

  boolean canRenew(Grant grant) {
    return server.signIn().asItself()
        || (grant.client() != null && !grant.token().refreshToken().isEmpty());
  }

  /**
   * Gives a grant with no token if the provider has revoked it. That is reported by the one process
   * that finds out.
   */
  Grant renew(Token stale, Challenge challenge, Runnable onRevoked) throws IOException {
    return grants.renew(
        holder,
        stale,
        stored -> {
          Client client = stored.client();
          if (server.signIn().asItself()) {
            Grant fresh =
                forItself(
                    stored,
                    challenge,
                    Scopes.parse(
                        challenge
                            .parameter("scope")
                            .filter(scope -> challenge.wantsMoreScope())
                            .orElse("")));
            return new Grant(stored.id(), fresh.client(), fresh.token(), fresh.scopes(), List.of());
          }
          try {
            return client == null
                ? stored
                : stored.with(
                    new TokenEndpoint(http.get(), client.withSecretOf(server.signIn()))
                        .refresh(stale.refreshToken()));
          } catch (TokenEndpoint.Revoked e) {
            onRevoked.run();
            return stored.with(Token.NONE);
          }
        });
  }

  private Grant forItself(Grant earlier, Challenge challenge, List<String> moreScopes)
      throws IOException {
    Challenge clue =
        challenge.equals(Challenge.NONE) ? probe(Map.of()).orElse(challenge) : challenge;
    Protection protection =
        Protection.discover(http.get(), server, clue)
            .orElseThrow(
                () ->
                    new OAuthException(
                        "The server names no provider. Give \"issuer\" or \"tokenUrl\" in its \"oauth\"."));
    Client client =
        new Registration(http.get(), protection, server.signIn())
            .given(earlier.client(), server.signIn().redirectUri())
            .orElseThrow();
    List<String> scopes = scopesFor(protection, earlier, moreScopes);
    return Grant.of(client, new TokenEndpoint(http.get(), client).forItself(scopes), scopes);
  }

  void noteWanted(List<String> scopes) {
    grants.noteWanted(holder, scopes);
  }

  /** Makes a harmless request, to see whether the server turns it away, and how. */
  Optional<Challenge> probe(Map<String, String> credentials) throws IOException {
    URI url = URI.create(server.url().toString().replaceFirst("(?i)^ws", "http"));
    WebRequest request =
        WebRequest.of("POST", url, http.get().reach())
            .withBody(PROBE.toBytes())
            .withHeader("Content-Type", "application/json")
            .withHeader("Accept", "application/json, text/event-stream");
    for (Map.Entry<String, String> header :
        Stream.concat(server.headers().entrySet().stream(), credentials.entrySet().stream())
            .toList()) {
      request = request.withHeader(header.getKey(), header.getValue());
    }
    WebReply reply = http.get().web().send(request);
    return Optional.ofNullable(
        Challenge.of(reply.status(), reply.headers().get("www-authenticate")));
  }
}
