package dev.patchbay.endpoint;

import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps one client from taking all of a {@link Site}'s threads. */
public final class Seats {
  private static final int EACH = 64;

  private final Map<String, Integer> taken = new ConcurrentHashMap<>();

  /** To be given back when the request has been answered. */
  public interface Seat extends AutoCloseable {
    @Override
    void close();
  }

  public Seat take(Identity client) {
    Seat seat =
        () -> taken.computeIfPresent(client.id(), (id, count) -> count > 1 ? count - 1 : null);
    if (taken.merge(client.id(), 1, Integer::sum) > EACH) {
      seat.close();
      throw RpcException.limitReached(
          429, 1, "You have " + EACH + " requests open. Wait for one to end.");
    }
    return seat;
  }
}
