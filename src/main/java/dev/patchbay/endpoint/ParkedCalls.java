package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Vertx;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The calls that wait for their client's retry. The {@code requestState} is a random ticket, good
 * once, so there is nothing in it to read, forge or replay.
 */
final class ParkedCalls {

  private record Parked(ModernCall call, int bytes, long expiry) {}

  /** Names the cluster, since the server behind this one may be a Patchbay too. */
  private final String ticketPrefix;

  private final Nodes nodes;
  private final Gateway gateway;
  private final Map<String, Parked> calls = new LinkedHashMap<>();
  private long heldBytes;

  ParkedCalls(Gateway gateway, Cluster cluster) {
    this.ticketPrefix = "patchbay." + cluster.name() + ".";
    this.nodes = cluster;
    this.gateway = gateway;
  }

  /** Whether the state is meant as a ticket. Any other belongs to a modern server. */
  boolean issued(String state) {
    return state.startsWith(ticketPrefix);
  }

  Vertx vertx() {
    return gateway.vertx();
  }

  /** The oldest calls make way if their requests together take too much room. */
  String park(ModernCall call, int requestBytes) {
    while (!calls.isEmpty() && heldBytes + requestBytes > gateway.limits().maxBufferedBytes()) {
      cancel(calls.keySet().iterator().next(), "Too many calls wait for input");
    }
    heldBytes += requestBytes;
    String ticket = ticketPrefix + nodes.newId();
    long millis = gateway.limits().parkedCall().toMillis();
    long expiry =
        vertx().setTimer(millis, timer -> cancel(ticket, "The client did not answer in time"));
    calls.put(ticket, new Parked(call, requestBytes, expiry));
    return ticket;
  }

  ModernCall take(String ticket, Exchange retry) {
    retry.arrival.requireNodeOf(ticket.substring(ticketPrefix.length()));
    Parked parked = calls.get(ticket);
    if (parked == null || !parked.call.isRetriedBy(retry)) {
      throw RpcException.invalidParams(
          "The requestState is not valid for this request: it was changed, was used before, or has"
              + " expired (limits.parkedCallSeconds). Make the call again without it.");
    }
    return release(ticket, parked);
  }

  private ModernCall release(String ticket, Parked parked) {
    calls.remove(ticket);
    heldBytes -= parked.bytes;
    vertx().cancelTimer(parked.expiry);
    return parked.call;
  }

  void cancelAll() {
    List.copyOf(calls.keySet()).forEach(ticket -> cancel(ticket, "Patchbay is shutting down"));
  }

  private void cancel(String ticket, String reason) {
    Parked parked = calls.get(ticket);
    if (parked != null) {
      release(ticket, parked).cancel(reason);
    }
  }
}
