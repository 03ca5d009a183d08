package dev.patchbay.config;

import java.time.Duration;
import java.util.List;

/**
 * One server: how to reach it, and how to show it.
 *
 * @param hide globs for the tools, prompts and resources that clients must not see or use
 * @param isolated whether each session gets a connection of its own
 */
public record ServerConfig(
    String name,
    Target target,
    Era era,
    String prefix,
    List<String> hide,
    String instructions,
    Timeouts timeouts,
    boolean isolated,
    Secrets secrets) {

  /** The era that a server is said to speak. */
  public enum Era {
    AUTO,
    LEGACY,
    MODERN
  }

  /**
   * How long to wait for a server.
   *
   * @param quiet for an answer or for progress
   * @param ceiling for an answer, whatever the progress
   */
  public record Timeouts(Duration start, Duration quiet, Duration ceiling) {
    static final Timeouts DEFAULT =
        new Timeouts(Duration.ofSeconds(60), Duration.ofMinutes(5), Duration.ofHours(1));
  }

  /** The one server of a bridge. */
  public static ServerConfig bridged(Target target, Era era) {
    Secrets secrets = Secrets.of(target, List.of());
    return new ServerConfig(
        target.label(), target, era, "", List.of(), "", Timeouts.DEFAULT, false, secrets);
  }

  public ServerConfig withTarget(Target other) {
    return new ServerConfig(
        name, other, era, prefix, hide, instructions, timeouts, isolated, secrets);
  }

  /** Whether a connection made for {@code other} serves this config too. */
  public boolean connectsLike(ServerConfig other) {
    return target.equals(other.target) && era == other.era && isolated == other.isolated;
  }
}
