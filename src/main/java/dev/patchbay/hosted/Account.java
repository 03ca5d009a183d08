package dev.patchbay.hosted;

import java.net.URI;

/**
 * Where the App is, and the key that selects a workspace in it.
 *
 * @param prefixesTools false to show tools by their servers' own names
 */
public record Account(URI baseUrl, String key, boolean prefixesTools) {
  @Override
  public String toString() {
    return baseUrl.getHost();
  }
}
