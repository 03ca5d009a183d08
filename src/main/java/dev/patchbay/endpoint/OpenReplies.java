package dev.patchbay.endpoint;

import dev.patchbay.config.Limits;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.io.Sweep;
import io.vertx.core.http.HttpServerRequest;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The HTTP responses that have not ended, watched by one timer. */
final class OpenReplies {
  final Buffers buffers;
  final Admission admission;
  final Function<HttpServerRequest, String> challenge;

  private final Gateway gateway;
  private final Set<HttpReply> replies = new HashSet<>();
  private final Sweep sweep;

  OpenReplies(Gateway gateway, Admission admission, Function<HttpServerRequest, String> challenge) {
    this.challenge = challenge;
    this.admission = admission;
    this.gateway = gateway;
    this.buffers = new Buffers(gateway);
    long period = Math.min(500, gateway.limits().heartbeat().toMillis() / 4 + 1);
    this.sweep = new Sweep(gateway.vertx(), period, this::checkAll);
  }

  void add(HttpReply reply) {
    replies.add(reply);
    sweep.arm();
  }

  void remove(HttpReply reply) {
    replies.remove(reply);
  }

  private boolean checkAll() {
    Limits limits = gateway.limits();
    long quietSince = Sweep.now() - limits.heartbeat().toMillis();
    long stalledSince = Sweep.now() - limits.stalledClient().toMillis();
    List.copyOf(replies).forEach(reply -> reply.checkOn(quietSince, stalledSince));
    return !replies.isEmpty();
  }
}
