package dev.patchbay.library;

import dev.patchbay.config.Config;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.Identity;
import io.vertx.core.Context;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps the resources of the servers that have {@code "index": true} in the library. */
final class ResourceMirror {
  private static final Duration FIRST_PASS_WAIT = Duration.ofSeconds(5);

  private final Library library;
  private final Path configFile;
  private final Context loop;
  private final Supplier<Config> config;
  private final Map<String, FeedReader> readers = new HashMap<>();

  /**
   * Workspaces that have been searched. Indexing any other but the active one would start its
   * servers.
   */
  private final Set<String> searched = ConcurrentHashMap.newKeySet();

  private @Nullable Gateway gateway;
  private String active = "";
  private boolean closed;

  ResourceMirror(Library library, Path configFile, Context loop, Supplier<Config> config) {
    this.library = library;
    this.configFile = configFile;
    this.loop = loop;
    this.config = config;
  }

  /** The caller, with the indexed servers that its key opens. */
  Viewer viewer(String workspace, Identity caller) {
    return Viewer.of(workspace, caller.user())
        .reading(Feed.allIn(config.get(), configFile, workspace), caller.tools());
  }

  /** Starts reading through a gateway that serves clients. Blocks. */
  synchronized void start(Gateway serving) {
    gateway = serving;
    follow();
  }

  /** Follows a change of the config. Blocks. */
  synchronized void follow() {
    if (gateway == null || closed) {
      return;
    }
    Config now = config.get();
    Map<String, Feed> feeds =
        now.workspaces().keySet().stream()
            .flatMap(workspace -> Feed.allIn(now, configFile, workspace).stream())
            .collect(Collectors.toMap(Feed::key, feed -> feed));
    Map<String, Feed> wanted = new HashMap<>(feeds);
    wanted
        .values()
        .removeIf(
            feed ->
                !feed.workspace().equals(now.activeWorkspace())
                    && !searched.contains(feed.workspace()));
    boolean switched = !active.equals(now.activeWorkspace());
    active = now.activeWorkspace();
    for (String key : List.copyOf(readers.keySet())) {
      if (switched || !Objects.requireNonNull(readers.get(key)).feed.equals(wanted.get(key))) {
        Objects.requireNonNull(readers.remove(key)).close();
      }
    }
    FeedRows.dropAllBut(library, configFile, feeds.keySet());
    Gateway through = gateway;
    wanted.forEach(
        (key, feed) ->
            readers.computeIfAbsent(
                key, absent -> FeedReader.start(feed, library, new Indexer(loop, through, feed))));
  }

  /** Gives what has only just been started a moment, so that a first search does not miss it. */
  void awaitFirstPass(String workspace) throws InterruptedException {
    if (searched.add(workspace)) {
      follow();
    }
    for (FeedReader reader : readersOf(workspace)) {
      reader.awaitFirstPass(FIRST_PASS_WAIT);
    }
  }

  private synchronized List<FeedReader> readersOf(String workspace) {
    return readers.values().stream()
        .filter(reader -> reader.feed.workspace().equals(workspace))
        .toList();
  }

  synchronized void close() {
    closed = true;
    readers.values().forEach(FeedReader::close);
  }
}
