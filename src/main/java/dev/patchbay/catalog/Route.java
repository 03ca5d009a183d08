package dev.patchbay.catalog;

import dev.patchbay.protocol.ParamHeaders;

/**
 * Where a name or URI leads.
 *
 * @param key what the server itself calls it
 * @param name what the list calls it
 */
public record Route(String server, String key, String name, ParamHeaders paramHeaders) {
  Route(String server, String uri) {
    this(server, uri, uri, ParamHeaders.NONE);
  }
}
