package dev.patchbay.catalog;

import dev.patchbay.protocol.ParamHeaders;

/**
 * Where a name or URI leads.
 *
 * @param key what the server itself calls it
 */
public record Route(String server, String key, ParamHeaders paramHeaders) {
  Route(String server, String key) {
    this(server, key, ParamHeaders.NONE);
  }
}
