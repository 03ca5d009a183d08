package dev.patchbay.cli;

import dev.patchbay.endpoint.Door;
import dev.patchbay.gateway.Gateway;
import io.vertx.core.Context;

/** What the console's pages are made of. The gateway may be used only on the loop. */
record ConsoleParts(
    Sources sources, Engine engine, Parts parts, Gateway gateway, Context loop, Door door) {}
