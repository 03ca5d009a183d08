package dev.patchbay.catalog;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.ParamHeaders;

/**
 * A tool, prompt, resource or template, as its server lists it.
 *
 * @param key its name, URI or URI template
 */
public record Item(String key, Fields definition, ParamHeaders paramHeaders) {}
