package dev.patchbay.console;

import dev.patchbay.endpoint.Reception;
import dev.patchbay.endpoint.Site;
import dev.patchbay.io.Futures;
import dev.patchbay.io.StreamPipes;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The console's place on the HTTP port. Nothing else of it loads until a page is asked for. */
public final class ConsoleSite implements Site {
  private static final String FRAME_PATHS = "/(assets|sign-in|sign-out|frame)(/.*)?";

  private final Context loop;
  private final Supplier<Routes> builder;
  private @Nullable Future<Routes> routes;

  /** The builder runs once, on a thread that may block. */
  public ConsoleSite(Context loop, Supplier<Routes> builder) {
    this.loop = loop;
    this.builder = builder;
  }

  @Override
  public boolean serves(String path) {
    return path.matches(FRAME_PATHS)
        || Stream.of(Section.values()).anyMatch(section -> section.owns(path));
  }

  @Override
  public void handle(HttpServerRequest request, Reception reception) {
    request.pause();
    if (routes == null || routes.failed()) {
      routes =
          Futures.offLoop(loop, task -> StreamPipes.daemon("console", task).start(), builder::get);
    }
    routes
        .onSuccess(built -> built.handle(request, reception))
        .onFailure(
            failure ->
                request.resume().response().setStatusCode(500).end(Problem.of(failure).message()));
  }

  @Override
  public void windDown() {
    if (routes != null) {
      routes.onSuccess(Routes::windDown);
    }
  }
}
