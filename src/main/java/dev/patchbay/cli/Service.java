package dev.patchbay.cli;

import dev.patchbay.endpoint.Endpoint;
import dev.patchbay.endpoint.StdioEndpoint;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.Recall;
import dev.patchbay.io.Futures;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The life of a gateway that serves clients: start, follow the config, drain and stop. */
final class Service {
  private static final long DRAIN_MILLIS = 10_000;
  private static final long GOODBYE_MILLIS = 5000;

  private Service() {}

  /** Opens the endpoint, on the event loop. */
  interface Opener {
    Future<Endpoint> open(Gateway gateway);
  }

  static int onStdio(Sources sources) {
    Terminal terminal = sources.terminal;
    return run(
        sources,
        engine ->
            gateway ->
                Future.succeededFuture(new StdioEndpoint(gateway, terminal.in(), terminal.out())));
  }

  /** Blocks until the endpoint is finished or a signal comes. Preparing the opener may block. */
  static int run(Sources sources, Function<Engine, Opener> prepare) {
    ConfigWatcher watcher = sources.hasFile() ? new ConfigWatcher(sources.config.file()) : null;
    Promise<Void> signalled = Promise.promise();
    CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> onSignal(signalled, exitCode), "shutdown"));
    int code = Main.FAILED;
    try (Engine engine = Engine.start(sources, "info")) {
      Opener opener = prepare.apply(engine);
      Gateway gateway =
          engine.await(() -> Future.succeededFuture(engine.gateway(Recall.WHILE_STARTING)));
      engine.startBackgroundWork(gateway);
      engine.await(
          () -> {
            if (watcher != null) {
              watcher.start(sources::readConfig, engine::reload);
            }
            return gateway
                .startRequired()
                .compose(started -> opener.open(gateway))
                .compose(
                    endpoint ->
                        serve(
                            gateway,
                            endpoint,
                            signalled
                                .future()
                                .compose(
                                    now ->
                                        engine
                                            .telemetry()
                                            .readiness()
                                            .withdraw(
                                                gateway.vertx(), gateway.limits().unready()))));
          });
      code = Main.DONE;
    } finally {
      exitCode.complete(code);
    }
    return code;
  }

  /** Being asked to stop is no failure, so the JVM's own exit code for a signal is replaced. */
  private static void onSignal(Promise<Void> signalled, CompletableFuture<Integer> exitCode) {
    if (!exitCode.isDone()) {
      signalled.complete();
      int code = exitCode.join();
      Logging.flush();
      Runtime.getRuntime().halt(code);
    }
  }

  private static Future<Void> serve(Gateway gateway, Endpoint endpoint, Future<Void> signalled) {
    Promise<Void> stop = Promise.promise();
    Context loop = gateway.vertx().getOrCreateContext();
    Future.any(endpoint.finished(), signalled)
        .onComplete(first -> loop.runOnContext(stop::complete));
    return stop.future()
        .compose(
            now -> {
              endpoint.windDown();
              return Futures.atMost(gateway.vertx(), DRAIN_MILLIS, gateway.drain());
            })
        // A turn of the loop lets the last call's answer go out before anything is closed.
        .compose(drained -> gateway.vertx().timer(1))
        .compose(
            now -> {
              Future<Void> stopped = gateway.close();
              return Futures.atMost(gateway.vertx(), GOODBYE_MILLIS, endpoint.close())
                  .compose(closed -> stopped);
            });
  }
}
