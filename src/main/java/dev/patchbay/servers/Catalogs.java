package dev.patchbay.servers;

import dev.patchbay.catalog.Item;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.ServerConfig.Source;
import dev.patchbay.gateway.Memory;
import dev.patchbay.io.Background;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Literal;
import dev.patchbay.servers.StoredCatalog.Owner;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each server's lists between runs, notices when a tool's definition changes, and knows which
 * definitions of a pinned server are approved. The first ones that are seen count as approved.
 */
public final class Catalogs implements Memory, AutoCloseable {
  /** Announced when approvals change. */
  public static final String TOPIC = "catalogs";

  /** Lets a server's four lists arrive, and a start be over, before anything is written. */
  private static final long WRITE_DELAY_MILLIS = 400;

  /** Told of changed tools once, however many processes see them. */
  public interface Listener {
    void toolsChanged(String workspace, ServerConfig server, List<ToolChange> changes);
  }

  private record Sighting(ServerConfig server, StoredCatalog catalog) {}

  private final Store store;
  private final String configFile;
  private final Listener listener;
  private final Background writer = new Background("catalogs");
  private final Map<Owner, StoredCatalog> known = new ConcurrentHashMap<>();
  private final Map<Owner, Map<String, Json>> approved = new ConcurrentHashMap<>();
  private final Map<Owner, Sighting> unsaved = new ConcurrentHashMap<>();
  private final AtomicBoolean saveIsDue = new AtomicBoolean();

  public Catalogs(Store store, Path configFile, Listener listener) {
    this.store = store;
    this.configFile = configFile.toAbsolutePath().normalize().toString();
    this.listener = listener;
  }

  /** Reads the store, at the start and after each {@link #TOPIC}. */
  public void load() {
    List<StoredCatalog> stored = store.read(List.of(), sql -> StoredCatalog.all(sql, configFile));
    stored.forEach(this::keep);
    Set<Owner> owners = stored.stream().map(StoredCatalog::owner).collect(Collectors.toSet());
    known.keySet().removeIf(owner -> !owners.contains(owner) && !unsaved.containsKey(owner));
    approved.keySet().retainAll(known.keySet());
  }

  private void keep(StoredCatalog catalog) {
    known.put(catalog.owner(), catalog);
    approved.remove(catalog.owner());
  }

  private Owner ownerOf(String workspace, ServerConfig server) {
    return new Owner(
        workspace,
        server.source() == Source.FILE ? configFile : server.source().name(),
        server.name());
  }

  /** Short on purpose: it must notice an edit, and must not help to guess a password. */
  private static String fingerprintOf(ServerConfig server) {
    CRC32 checksum = new CRC32();
    checksum.update(server.target().toString().getBytes(StandardCharsets.UTF_8));
    return HexFormat.of().toHexDigits((short) checksum.getValue());
  }

  private static boolean isKept(ServerConfig server) {
    return server.source() != Source.PLUGIN && server.source() != Source.BUILT_IN;
  }

  @Override
  public @Nullable Snapshot recall(String workspace, ServerConfig server) {
    StoredCatalog catalog = known.get(ownerOf(workspace, server));
    return catalog != null && catalog.fingerprint().equals(fingerprintOf(server))
        ? Snapshots.read(catalog.snapshot())
        : null;
  }

  @Override
  public void remember(String workspace, ServerConfig server, Snapshot snapshot) {
    if (isKept(server) && snapshot.pages().containsKey(ListKind.TOOLS)) {
      StoredCatalog seen =
          new StoredCatalog(
              ownerOf(workspace, server), fingerprintOf(server), Snapshots.write(snapshot), null);
      unsaved.put(seen.owner(), new Sighting(server, seen));
      saveSoon();
      known.putIfAbsent(seen.owner(), seen);
    }
  }

  @Override
  public boolean isApproved(String workspace, ServerConfig server, Item tool) {
    Owner owner = ownerOf(workspace, server);
    Map<String, Json> tools =
        approved.computeIfAbsent(
            owner,
            absent ->
                Optional.ofNullable(known.get(owner))
                    .map(StoredCatalog::approvedTools)
                    .orElse(null));
    return tools == null
        || tool.definition().meansTheSameAs(tools.getOrDefault(tool.key(), Literal.NULL));
  }

  /** What the store does not take, or is seen anew meanwhile, stays for the next round. */
  private void saveAll() {
    try {
      for (Sighting sighting : List.copyOf(unsaved.values())) {
        save(sighting);
        unsaved.remove(sighting.catalog.owner(), sighting);
      }
    } finally {
      if (!unsaved.isEmpty()) {
        saveSoon();
      }
    }
  }

  private void saveSoon() {
    if (!saveIsDue.getAndSet(true)) {
      writer.runIn(
          WRITE_DELAY_MILLIS,
          () -> {
            saveIsDue.set(false);
            saveAll();
          });
    }
  }

  private void save(Sighting sighting) {
    StoredCatalog seen = sighting.catalog;
    boolean pinned = sighting.server.appearance().pinned();
    List<ToolChange> news =
        store.write(
            "catalog of " + seen.owner(),
            sql -> {
              if (sighting.server.source() == Source.STORE
                  && !StoredServers.has(sql, seen.owner().workspace(), seen.owner().server())) {
                // It was removed meanwhile, and its row would bring its workspace back.
                return List.of();
              }
              StoredCatalog before =
                  StoredCatalog.find(sql, seen.owner())
                      .orElse(known.getOrDefault(seen.owner(), seen));
              StoredCatalog after = pinned ? seen.approving(before.approvedTools()) : seen;
              after.save(sql);
              keep(after);
              Set<String> withheld =
                  after.withheld().stream().map(ToolChange::name).collect(Collectors.toSet());
              return ToolChange.between(before.tools(), after.tools()).stream()
                  .filter(
                      change -> pinned ? withheld.contains(change.name()) : change.before() != null)
                  .toList();
            });
    if (!news.isEmpty()) {
      listener.toolsChanged(seen.owner().workspace(), sighting.server, news);
    }
  }

  /** The changes of a pinned server that wait for approval. */
  public List<ToolChange> withheld(String workspace, ServerConfig server) {
    return store
        .read(
            Optional.<StoredCatalog>empty(),
            sql -> StoredCatalog.find(sql, ownerOf(workspace, server)))
        .map(StoredCatalog::withheld)
        .orElse(List.of());
  }

  /** Approves exactly these definitions, whatever the server has said since. */
  public void approve(String workspace, ServerConfig server, List<ToolChange> changes) {
    store.change(
        sql -> {
          StoredCatalog catalog = StoredCatalog.find(sql, ownerOf(workspace, server)).orElseThrow();
          Map<String, Json> tools = catalog.approvedTools();
          changes.forEach(change -> tools.put(change.name(), change.after()));
          catalog.approving(tools).save(sql);
          sql.announce(TOPIC);
        });
  }

  static void forgetStored(Sql sql, String workspace, String server) throws SQLException {
    sql.update(
        "DELETE FROM catalogs WHERE workspace = ? AND origin = 'STORE' AND server = ?",
        workspace,
        server);
    sql.announce(TOPIC);
  }

  @Override
  public void close() {
    if (!unsaved.isEmpty()) {
      writer.run(this::saveAll);
    }
    writer.close();
  }
}
