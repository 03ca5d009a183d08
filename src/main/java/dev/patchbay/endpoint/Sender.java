package dev.patchbay.endpoint;

import dev.patchbay.protocol.Identity;
import io.vertx.core.MultiMap;
import org.jspecify.annotations.Nullable;

/**
 * Whom a message is from.
 *
 * @param session null if the message stands alone
 * @param headers null unless it came by Streamable HTTP
 */
record Sender(
    Identity identity,
    @Nullable ClientSession session,
    @Nullable MultiMap headers,
    Arrival arrival) {}
