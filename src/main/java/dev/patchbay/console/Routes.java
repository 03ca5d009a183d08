package dev.patchbay.console;

import dev.patchbay.endpoint.Nodes;
import dev.patchbay.endpoint.Reception;
import io.vertx.core.Context;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * Where pages are registered. A path lies in a {@link Section}, and may have {@code :parameters}. A
 * POST whose path has {@code :nodeId} is answered by the node whose {@link Nodes#newId} that is.
 * Unless it is said otherwise, a page is for everyone who has signed in.
 */
public final class Routes {
  private static final int MAX_FORM_BYTES = 2 * 1024 * 1024;
  private static final long LIVE_MILLIS = 1000;

  /** Sends events until it returns, on a thread of its own. */
  public interface Streamer {
    void run(Visit visit, Events events);
  }

  private final Router router;
  private final Dispatcher dispatcher;
  private final Role role;

  private Routes(Router router, Dispatcher dispatcher, Role role) {
    this.router = router;
    this.dispatcher = dispatcher;
    this.role = role;
  }

  public static Routes create(Context loop, Sessions sessions, Nodes nodes) {
    Routes routes =
        new Routes(Router.router(loop.owner()), new Dispatcher(loop, sessions, nodes), Role.USER);
    routes.router.get("/assets/:name").handler(Assets::serve);
    routes
        .router
        .route()
        .last()
        .handler(
            routes.dispatcher.handler(
                Role.ANYONE,
                0,
                visit -> {
                  throw Problem.notFound("There is no such page. The MCP endpoint is /mcp.");
                }));
    routes.router.errorHandler(
        400,
        context ->
            new Response(400)
                .text("text/plain", "The address is malformed.")
                .send(context.request()));
    routes.live("/frame/unread", visit -> View.of("frame/unread"));
    return routes;
  }

  /** For pages that need another role. */
  public Routes only(Role other) {
    return new Routes(router, dispatcher, other);
  }

  /** The page must change nothing, since another site can lead a browser to it. */
  public void get(String path, Page page) {
    router.get(path).method(HttpMethod.HEAD).handler(dispatcher.handler(role, 0, page));
  }

  public void post(String path, Page page) {
    router.post(path).handler(dispatcher.handler(role, MAX_FORM_BYTES, page));
  }

  /** For one file as the whole body of a PUT, which {@link Visit#body} gives. */
  public void upload(String path, int maxBytes, Page page) {
    router.put(path).handler(dispatcher.handler(role, maxBytes, page));
  }

  /** For an element with {@code data-live}. It is drawn each second, and sent if it has changed. */
  public void live(String path, Function<Visit, View> fragment) {
    stream(
        path,
        (visit, events) -> {
          String shown = null;
          do {
            String html = fragment.apply(visit).render(visit);
            if (!html.equals(shown)) {
              events.sendHtml("message", html);
              shown = html;
            }
          } while (events.staysOpenFor(LIVE_MILLIS));
        });
  }

  /** For server-sent events of the page's own making. */
  public void stream(String path, Streamer streamer) {
    router.get(path).handler(dispatcher.streamer(role, 0, streamer));
  }

  /** For events in answer to a form, which a script reads with {@code fetch}. */
  public void streamPost(String path, Streamer streamer) {
    router.post(path).handler(dispatcher.streamer(role, MAX_FORM_BYTES, streamer));
  }

  public void export(String path, Function<Visit, Export> export) {
    router.get(path).handler(dispatcher.exporter(role, export));
  }

  /** Says where the navigation's count of unread notifications comes from. */
  public void countUnreadWith(ToIntFunction<Visit> counter) {
    dispatcher.unread = counter;
  }

  /** The action runs on the event loop when Patchbay is about to stop, and must not block. */
  public void onStop(Runnable action) {
    dispatcher.onStop.add(action);
  }

  void handle(HttpServerRequest request, Reception reception) {
    dispatcher.reception = reception;
    router.handle(request);
  }

  void windDown() {
    dispatcher.onStop.forEach(Runnable::run);
  }
}
