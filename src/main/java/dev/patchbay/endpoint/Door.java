package dev.patchbay.endpoint;

import java.net.InetSocketAddress;

/**
 * Where and how the HTTP endpoint opens.
 *
 * @param requiresKey whether even clients on this machine need a key
 * @param listsArePublic whether anyone may see the active workspace's lists
 */
public record Door(
    InetSocketAddress address,
    boolean stateless,
    boolean requiresKey,
    boolean listsArePublic,
    Access access,
    Tokens tokens,
    Cluster nodes,
    SessionStore sessions) {}
