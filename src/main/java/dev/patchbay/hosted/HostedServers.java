package dev.patchbay.hosted;

import dev.patchbay.io.Background;
import dev.patchbay.io.Digests;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Json;
import dev.patchbay.store.Store;
import dev.patchbay.store.StoreException;
import dev.patchbay.store.Vault;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the account's servers. While the App is down the last known ones stay, across a restart
 * too.
 */
final class HostedServers implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HostedServers.class);
  private static final long POLL_MILLIS = 5000;
  private static final long SHORTEST_GAP_MILLIS = 1000;
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** How long a start waits for the App when it has the servers from before. */
  private static final Duration TIMEOUT_WITH_COPY = Duration.ofSeconds(2);

  private final App app;
  private final Store store;
  private final Vault vault;
  private final String copyName;
  private final Background thread = new Background("hosted-servers");
  private final AtomicBoolean refreshDue = new AtomicBoolean();
  private volatile List<HostedServer> servers = List.of();
  private Runnable onChange = () -> {};
  private String records = "[]";
  private String trouble = "";
  private volatile long askedAt;

  HostedServers(App app, Account account, Store store, Vault vault) {
    this.app = app;
    this.store = store;
    this.vault = vault;
    this.copyName =
        "hosted-servers-"
            + Digests.sha256(account.baseUrl() + " " + account.key()).substring(0, 16);
  }

  /** Returns when the servers are known, or the App has had its time. */
  void start(Runnable action) {
    Optional<String> copy = readCopy();
    copy.ifPresent(this::use);
    fetch(copy.isPresent() ? TIMEOUT_WITH_COPY : TIMEOUT);
    onChange = action;
    thread.repeat(POLL_MILLIS, () -> fetch(TIMEOUT));
  }

  List<HostedServer> current() {
    return servers;
  }

  /** For when a server fails, as its token may have been replaced. */
  void refreshSoon() {
    if (refreshDue.compareAndSet(false, true)) {
      thread.runIn(
          askedAt + SHORTEST_GAP_MILLIS - Sweep.now(),
          () -> {
            refreshDue.set(false);
            fetch(TIMEOUT);
          });
    }
  }

  private void fetch(Duration timeout) {
    if (!app.budget.take(Budget.Need.SERVERS)) {
      return;
    }
    askedAt = Sweep.now();
    try {
      Json reply = App.jsonOf(app.send("GET", "/mcp-servers", null, timeout));
      if (!reply.isArray()) {
        throw new IOException("The plugged.in App's reply is not a list of servers.");
      }
      trouble = "";
      update(reply.toString());
    } catch (IOException e) {
      // A key that is no longer valid is no outage: what it opened is withdrawn.
      boolean revoked = e instanceof App.Refusal refusal && refusal.status == 401;
      report(
          e.getMessage()
              + (revoked || servers.isEmpty() ? "" : " (its last known servers stay in use)"));
      if (revoked) {
        update("[]");
      }
    }
  }

  private void update(String next) {
    if (!next.equals(records)) {
      use(next);
      onChange.run();
      thread.run(
          () -> store.change(copyName, sql -> sql.set(copyName, vault.seal(sql, copyName, next))));
    }
  }

  private void use(String next) {
    records = next;
    servers = HostedServer.allIn(Json.parse(next));
  }

  private Optional<String> readCopy() {
    try {
      return store.read(
          Optional.empty(),
          sql -> {
            Optional<String> sealed = sql.setting(copyName);
            return sealed.isEmpty() ? sealed : Optional.of(vault.open(sql, copyName, sealed.get()));
          });
    } catch (StoreException e) {
      report(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  private void report(String problem) {
    if (!problem.equals(trouble)) {
      LOG.warn("{}", problem);
    }
    trouble = problem;
  }

  @Override
  public void close() {
    thread.closeWithin(Duration.ofSeconds(1));
  }
}
