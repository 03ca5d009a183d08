package dev.patchbay.catalog;

import dev.patchbay.protocol.Fields;

/**
 * An item of a merged list.
 *
 * @param name its name, URI or URI template, as clients see it
 */
public record Shown(String server, String name, Fields definition) {}
