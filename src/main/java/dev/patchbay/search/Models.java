package dev.patchbay.search;

import dev.patchbay.config.SearchSettings.Endpoint;
import dev.patchbay.config.Settings;
import dev.patchbay.net.Web;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** The embedding model that the settings now name. A process has one of these. */
public final class Models {
  private final Supplier<Settings> settings;
  private final Supplier<Web> web;
  private final Embedder local = new LocalEmbedder();
  private final Lock spareCore = new ReentrantLock(true);

  public Models(Supplier<Settings> settings, Supplier<Web> web) {
    this.settings = settings;
    this.web = web;
  }

  Embedder current() {
    Endpoint endpoint = settings.get().search().embeddings();
    return endpoint == null ? local : new RemoteEmbedder(endpoint, web.get());
  }

  /** All work in the background takes turns here, and so leaves the other cores to the relay. */
  List<Vector> embedInTurn(Embedder model, List<String> texts) {
    spareCore.lock();
    try {
      return model.embed(texts);
    } finally {
      spareCore.unlock();
    }
  }
}
