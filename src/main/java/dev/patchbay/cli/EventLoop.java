package dev.patchbay.cli;

import dev.patchbay.config.Egress;
import dev.patchbay.net.Outbound;
import dev.patchbay.net.Web;
import dev.patchbay.protocol.Profile;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.util.Map;

/** The one thread on which the relay runs. */
record EventLoop(Context context) implements AutoCloseable {
  static EventLoop start() {
    return new EventLoop(newVertx().getOrCreateContext());
  }

  private static Vertx newVertx() {
    System.setProperty(
        "vertx.logger-delegate-factory-class-name",
        "io.vertx.core.logging.SLF4JLogDelegateFactory");
    // Names are resolved by the system, off the event loop; see Origin.
    System.setProperty("vertx.disableDnsResolver", "true");
    System.setProperty("io.netty.allocator.type", "pooled");

    System.setProperty("vertx.disableContextTimings", "true");
    System.setProperty("vertx.disableMetrics", "true");
    System.setProperty("vertx.disableWebsockets", "true");
    return Vertx.vertx(
        new VertxOptions()
            .setEventLoopPoolSize(1)
            .setPreferNativeTransport(true)
            .setUseDaemonThread(true)
            .setFileSystemOptions(
                new FileSystemOptions()
                    .setClassPathResolvingEnabled(false)
                    .setFileCachingEnabled(false)));
  }

  Outbound outbound(Egress egress, Map<String, String> environment) {
    return new Outbound(context.owner(), environment, egress.caFile());
  }

  Web web(Egress egress, Map<String, String> environment) {
    return new Web(context, outbound(egress, environment), "patchbay/" + Profile.PATCHBAY_VERSION);
  }

  @Override
  public void close() {
    context.owner().close().await();
  }
}
