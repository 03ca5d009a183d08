package dev.patchbay.activity;

import dev.patchbay.config.Config;
import dev.patchbay.gateway.CallRecord;
import dev.patchbay.gateway.Monitor;
import dev.patchbay.io.Background;
import dev.patchbay.store.Store;
import dev.patchbay.store.Vault;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Records every call: notes it on the event loop, and writes in batches on a thread of its own. */
public final class Activity implements Monitor, AutoCloseable {
  private static final long FLUSH_MILLIS = 500;

  private final Store store;
  private final Recorder recorder;
  private final Retention retention;
  private final Supplier<Config> config;
  private final Backlog backlog = new Backlog();
  private final Background thread = new Background("activity");
  private final Set<String> ensured = new HashSet<>();
  private @Nullable Config ensuredFor;

  /** A batch that failed stays here to be tried again, while later calls wait in the backlog. */
  private volatile List<Pack> unwritten = List.of();

  private volatile boolean started;

  public Activity(Store store, Vault vault, Supplier<Config> config) {
    this.store = store;
    this.recorder = new Recorder(store, vault);
    this.retention = new Retention(store);
    this.config = config;
  }

  @Override
  public void called(CallRecord call) {
    backlog.add(call, config.get().settings().activity().payloads());
    if (!started) {
      started = true;
      thread.repeat(FLUSH_MILLIS, this::flush);
    }
  }

  private void flush() {
    try {
      writeBatch();
      unwritten = backlog.drain();
      writeBatch();
    } finally {
      // Also after a failure, as it may make room.
      retention.apply(config.get().settings().activity());
    }
  }

  private void writeBatch() {
    if (!unwritten.isEmpty()) {
      ensureWorkspaces();
      recorder.write(unwritten);
      unwritten = List.of();
    }
  }

  /** Only once for each config, or the last calls of a removed workspace would bring it back. */
  @SuppressWarnings("ReferenceEquality")
  private void ensureWorkspaces() {
    Config now = config.get();
    if (now != ensuredFor) {
      ensuredFor = now;
      ensured.clear();
    }
    for (Pack pack : unwritten) {
      String workspace = pack.series().workspace();
      if (!ensured.contains(workspace) && now.workspaces().containsKey(workspace)) {
        store.change("workspace " + workspace, sql -> sql.ensureWorkspace(workspace));
        ensured.add(workspace);
      }
    }
  }

  @Override
  public void close() {
    if (!started) {
      return;
    }
    thread.run(this::flush);
    thread.close();
    long lost =
        Stream.concat(unwritten.stream(), backlog.drain().stream()).mapToLong(Pack::calls).sum();
    if (lost > 0) {
      LoggerFactory.getLogger(Activity.class)
          .error("The store could not be written, so the last calls ({}) are not recorded", lost);
    }
  }
}
