package dev.patchbay.console;

import dev.patchbay.io.Digests;
import dev.patchbay.protocol.Identity;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.QueryStringEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A request for a page, and who has made it. Every template is given it as {@code visit}. */
public final class Visit {
  private static final Pattern LOOPBACK_URL =
      Pattern.compile("(https?://)(localhost|127[.\\d]+|\\[::1]):\\d+");

  private final Asked asked;
  private final @Nullable Session session;
  private final Dispatcher dispatcher;

  Visit(Asked asked, @Nullable Session session, Dispatcher dispatcher) {
    this.asked = asked;
    this.session = session;
    this.dispatcher = dispatcher;
  }

  Visit by(@Nullable Session found) {
    return new Visit(asked, found, dispatcher);
  }

  Visit withBody(byte[] body) {
    return new Visit(asked.withBody(body), session, dispatcher);
  }

  Asked asked() {
    return asked;
  }

  Session session() {
    if (session == null) {
      throw new Problem(401, "Sign in first.");
    }
    return session;
  }

  public boolean isSignedIn() {
    return session != null;
  }

  /**
   * For work that outlasts the request: false once its user has signed out or lost their rights.
   */
  public boolean stillHolds() {
    return dispatcher.sessions.stillHolds(this);
  }

  /** Who is signed in. It always names the chosen workspace, and is fit for the gateway. */
  public Identity identity() {
    return session().identity();
  }

  public String workspace() {
    return Objects.requireNonNull(identity().workspace());
  }

  /** All that the user may switch to. */
  public List<String> workspaces() {
    return session().workspaces();
  }

  public boolean isAdmin() {
    return identity().admin();
  }

  public boolean isOperator() {
    return identity().id().equals(Identity.OPERATOR.id());
  }

  /** A parameter of the path, the query or the form, as it was sent; empty if there is none. */
  public String text(String name) {
    return texts(name).stream().findFirst().orElse("");
  }

  public List<String> texts(String name) {
    return asked.parameters().getOrDefault(name, List.of());
  }

  public Map<String, List<String>> parameters() {
    return asked.parameters();
  }

  /** Whether a checkbox is ticked. */
  public boolean flag(String name) {
    return !text(name).isEmpty() && !text(name).equals("false");
  }

  public long number(String name, long otherwise) {
    String text = text(name).strip();
    if (!text.matches("\\d{0,18}")) {
      throw Problem.invalid("'" + name + "' is not a whole number.");
    }
    return text.isEmpty() ? otherwise : Long.parseLong(text);
  }

  /** An upload's bytes. */
  public byte[] body() {
    return asked.body();
  }

  /** Empty if there is none. */
  public String header(String name) {
    return Objects.toString(asked.headers().get(name), "");
  }

  public String path() {
    return asked.uri().split("\\?", 2)[0];
  }

  /** This page's address with one parameter of its query replaced, or removed if it is empty. */
  public String with(String name, Object value) {
    QueryStringEncoder address = new QueryStringEncoder(path());
    Map<String, List<String>> query =
        new LinkedHashMap<>(new QueryStringDecoder(asked.uri()).parameters());
    query.put(name, List.of(value.toString()));
    query.forEach(
        (key, values) ->
            values.stream()
                .filter(each -> !each.isEmpty())
                .forEach(each -> address.addParam(key, each)));
    return address.toString();
  }

  /** Patchbay's own URL, to which tokens are made out. It has no slash at its end. */
  public String ownUrl() {
    return asked.baseUrl();
  }

  /** The same as this browser reaches it, as through a container's port with no public URL. */
  public String baseUrl() {
    Matcher loopback = LOOPBACK_URL.matcher(ownUrl());
    return loopback.matches() && header("Host").matches("[\\w.:\\[\\]-]+")
        ? loopback.group(1) + header("Host")
        : ownUrl();
  }

  /** It changes with the workspace, so a form cannot act on one that its page did not show. */
  public String csrfToken() {
    return Digests.sha256("csrf " + session().secret() + " " + workspace());
  }

  public int unread() {
    return dispatcher.unread.applyAsInt(this);
  }
}
