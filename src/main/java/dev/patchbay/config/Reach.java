package dev.patchbay.config;

import java.util.List;

/**
 * Where a URL may lead: anywhere, if the operator wrote it, or else only to public addresses and
 * the allowed hosts.
 */
public record Reach(boolean anywhere, List<String> allowedHosts) {
  public static final Reach ANYWHERE = new Reach(true, List.of());
}
