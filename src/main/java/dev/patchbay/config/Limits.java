package dev.patchbay.config;

import java.time.Duration;

/**
 * The bounds that keep one client or server from hurting the others.
 *
 * @param callsPerMinute for each caller; 0 turns the limit off
 * @param turn how long a client may leave a question open while others wait for the same server
 * @param unready how long {@code /ready} fails before a stop begins
 * @param apiCallsPerMinute for each key, at {@code /api}; 0 turns the limit off
 */
public record Limits(
    int callsPerMinute,
    int maxMessageBytes,
    int maxCallsInFlight,
    int maxSessions,
    int maxIsolatedServers,
    long maxBufferedBytes,
    Duration sessionIdle,
    Duration parkedCall,
    Duration turn,
    Duration heartbeat,
    Duration stalledClient,
    Duration unready,
    int apiCallsPerMinute) {

  private static final int MIB = 1024 * 1024;

  public static final Limits DEFAULT = withCallsPerMinute(6000);

  /** A bridge has no file in which to lift a rate limit, so it has none. */
  public static final Limits BRIDGE = withCallsPerMinute(0);

  private static Limits withCallsPerMinute(int callsPerMinute) {
    return new Limits(
        callsPerMinute,
        64 * MIB,
        10_000,
        20_000,
        64,
        256L * MIB,
        Duration.ofMinutes(30),
        Duration.ofMinutes(10),
        Duration.ofSeconds(30),
        Duration.ofSeconds(15),
        Duration.ofSeconds(60),
        Duration.ofSeconds(5),
        600);
  }

  static Limits read(Section limits) {
    int messageBytes = limits.integer("maxMessageBytes", 1024, 1024 * MIB, DEFAULT.maxMessageBytes);
    long bufferedBytes = Math.max(DEFAULT.maxBufferedBytes, 4L * messageBytes);
    Limits read =
        new Limits(
            limits.integer("callsPerMinute", 0, Integer.MAX_VALUE, DEFAULT.callsPerMinute),
            messageBytes,
            limits.integer("maxCallsInFlight", 1, Integer.MAX_VALUE, DEFAULT.maxCallsInFlight),
            limits.integer("maxSessions", 1, Integer.MAX_VALUE, DEFAULT.maxSessions),
            limits.integer("maxIsolatedServers", 1, Integer.MAX_VALUE, DEFAULT.maxIsolatedServers),
            limits.wholeNumber("maxBufferedBytes", 1024, Long.MAX_VALUE, bufferedBytes),
            limits.seconds("sessionIdleSeconds", DEFAULT.sessionIdle),
            limits.seconds("parkedCallSeconds", DEFAULT.parkedCall),
            limits.seconds("turnSeconds", DEFAULT.turn),
            limits.seconds("heartbeatSeconds", DEFAULT.heartbeat),
            limits.seconds("stalledClientSeconds", DEFAULT.stalledClient),
            limits.seconds("unreadySeconds", DEFAULT.unready),
            limits.integer("apiCallsPerMinute", 0, Integer.MAX_VALUE, DEFAULT.apiCallsPerMinute));
    limits.refuseUnreadKeys();
    return read;
  }
}
