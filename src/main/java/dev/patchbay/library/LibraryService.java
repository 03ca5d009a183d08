package dev.patchbay.library;

import dev.patchbay.builtin.Backend;
import dev.patchbay.config.Config;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.io.Background;
import dev.patchbay.protocol.Identity;
import io.vertx.core.Context;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The library inside a gateway: its tools and resources, and the work that goes on beside them. */
public final class LibraryService implements AutoCloseable {
  private final Library library;
  private final ResourceMirror mirror;
  private final DocumentShelf shelf;
  private final Background follower = new Background("library");
  private volatile boolean serving;

  public LibraryService(Library library, Path configFile, Context loop, Supplier<Config> config) {
    this.library = library;
    this.mirror = new ResourceMirror(library, configFile, loop, config);
    this.shelf = new DocumentShelf(library);
  }

  public Library library() {
    return library;
  }

  public Viewer viewer(String workspace, Identity caller) {
    return mirror.viewer(workspace, caller);
  }

  public Backend tools() {
    return new DocumentTools(library, mirror, shelf);
  }

  /** Indexes servers' resources through the gateway, and embeds what others have left. Blocks. */
  public void start(Gateway gateway) {
    serving = true;
    mirror.start(gateway);
    libraryChanged();
  }

  /** Dropping a server's resources takes time, for which news of a revoked key must not wait. */
  public void configChanged() {
    if (serving) {
      follower.run(mirror::follow);
    }
  }

  /** Call after a change by any process. */
  public void libraryChanged() {
    shelf.libraryChanged();
    if (serving && !library.isEmpty()) {
      library.index().embedInBackground();
    }
  }

  @Override
  public void close() {
    follower.close();
    mirror.close();
    library.index().close();
  }
}
