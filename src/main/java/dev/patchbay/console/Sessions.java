package dev.patchbay.console;

import dev.patchbay.config.Config;
import dev.patchbay.endpoint.Access;
import dev.patchbay.io.Digests;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The console's sessions. They are in the store, and so hold on every node that shares it. */
public final class Sessions {
  /** Browsers do not keep cookies apart by port, so each store's cookie has a name of its own. */
  private static final String COOKIE_SETTING = "console-cookie";

  private final Store store;
  private final Access keys;
  private final Supplier<Config> config;

  public Sessions(Store store, Access keys, Supplier<Config> config) {
    this.store = store;
    this.keys = keys;
    this.config = config;
  }

  /** Gives the reply with the new session's cookie. Any session that the browser had ends. */
  public Reply start(Visit visit, Proof proof, Reply reply) {
    String secret = Tickets.newToken();
    long now = System.currentTimeMillis();
    String name =
        store.write(
            sql -> {
              sql.update(
                  "DELETE FROM console_sessions WHERE expires_at < ? OR hash = ?",
                  now,
                  visit.isSignedIn() ? hashOf(visit) : "");
              sql.update(
                  "INSERT INTO console_sessions (hash, proof, workspace, expires_at) VALUES (?, ?, ?, ?)",
                  Digests.sha256(secret),
                  proof.json().toString(),
                  config.get().activeWorkspace(),
                  now + proof.lifetime().toMillis());
              sql.update(
                  "INSERT INTO settings (name, value) VALUES (?, ?) ON CONFLICT DO NOTHING",
                  COOKIE_SETTING,
                  "patchbay-" + Tickets.newToken().substring(0, 8));
              return sql.setting(COOKIE_SETTING).orElseThrow();
            });
    return new Cookie(name).set(reply, secret, proof.lifetime());
  }

  public Reply end(Visit visit, Reply reply) {
    String name =
        store.write(
            sql -> {
              sql.update("DELETE FROM console_sessions WHERE hash = ?", hashOf(visit));
              return sql.setting(COOKIE_SETTING).orElseThrow();
            });
    return new Cookie(name).set(reply, "", Duration.ZERO);
  }

  /** Also voids the links and sign-ins that are under way. Gives the number of sessions. */
  public static int endAll(Store store) {
    return store.write(
        sql -> {
          sql.update("DELETE FROM console_tickets");
          return sql.update("DELETE FROM console_sessions");
        });
  }

  public void choose(Visit visit, String workspace) {
    store.change(
        sql ->
            sql.update(
                "UPDATE console_sessions SET workspace = ? WHERE hash = ?",
                workspace,
                hashOf(visit)));
  }

  private static String hashOf(Visit visit) {
    return Digests.sha256(visit.session().secret());
  }

  Optional<Session> find(Asked asked) {
    return asked.cookies().isEmpty()
        ? Optional.empty()
        : store
            .read(Optional.<String>empty(), sql -> sql.setting(COOKIE_SETTING))
            .flatMap(name -> new Cookie(name).in(asked))
            .flatMap(secret -> find(secret, null));
  }

  /** A stream goes on in the workspace in which it was opened. */
  boolean stillHolds(Visit visit) {
    return find(visit.session().secret(), visit.workspace())
        .filter(session -> session.identity().equals(visit.identity()))
        .isPresent();
  }

  private Optional<Session> find(String secret, @Nullable String workspace) {
    return store
        .query(
            "SELECT proof, workspace FROM console_sessions WHERE hash = ? AND expires_at > ?",
            row ->
                resume(
                    secret,
                    new Proof(Json.parse(row.getString(1)).fields()),
                    workspace != null ? workspace : row.getString(2)),
            Digests.sha256(secret),
            System.currentTimeMillis())
        .stream()
        .flatMap(Optional::stream)
        .findFirst();
  }

  private Optional<Session> resume(String secret, Proof proof, String chosen) {
    List<Identity> identities = proof.identities(config.get(), keys);
    List<String> workspaces =
        identities.stream().map(identity -> Objects.toString(identity.workspace())).toList();
    return identities.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Session(
                secret, identities.get(Math.max(0, workspaces.indexOf(chosen))), workspaces));
  }
}
