package dev.patchbay.config;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One server: how to reach it, and how to show it.
 *
 * @param isolated whether each session gets a connection of its own
 * @param indexEvery how often its text resources are read for the library; null for never
 */
public record ServerConfig(
    String name,
    Source source,
    Target target,
    Era era,
    Appearance appearance,
    Timeouts timeouts,
    Startup startup,
    boolean isolated,
    @Nullable Duration indexEvery,
    Secrets secrets) {

  /** Who says that the server exists. */
  public enum Source {
    FILE("the config file"),
    PLUGIN("the plugins"),
    STORE("the store"),
    HOSTED("the plugged.in App"),
    BUILT_IN("Patchbay itself");

    final String description;

    Source(String description) {
      this.description = description;
    }
  }

  /** The era that a server is said to speak. */
  public enum Era {
    AUTO,
    LEGACY,
    MODERN
  }

  /** When a server is started. */
  public enum Startup {
    DISABLED,
    /** On its first call, once its lists are known. */
    LAZY,
    /** With its workspace. */
    EAGER,
    /** Before any client is served. If it fails, so does Patchbay. */
    REQUIRED
  }

  /**
   * How long to wait for a server.
   *
   * @param quiet for an answer or for progress
   * @param ceiling for an answer, whatever the progress
   */
  public record Timeouts(Duration start, Duration quiet, Duration ceiling) {
    public static final Timeouts DEFAULT =
        new Timeouts(Duration.ofSeconds(60), Duration.ofMinutes(5), Duration.ofHours(1));

    /** The ceiling rises with it, where it would be the lower one. */
    public Timeouts withQuiet(Duration limit) {
      return new Timeouts(start, limit, Collections.max(List.of(limit, ceiling)));
    }
  }

  /** A server with no prefix, and otherwise the defaults. */
  public static ServerConfig of(String name, Source source, Target target, Era era) {
    return new ServerConfig(
        name,
        source,
        target,
        era,
        Appearance.prefixed(""),
        Timeouts.DEFAULT,
        Startup.EAGER,
        false,
        null,
        Secrets.of(target, List.of()));
  }

  /** The one server of a bridge. */
  public static ServerConfig bridged(Target target, Era era) {
    return of(target.label(), Source.FILE, target, era);
  }

  public ServerConfig with(Target other) {
    return new ServerConfig(
        name, source, other, era, appearance, timeouts, startup, isolated, indexEvery, secrets);
  }

  public ServerConfig with(Appearance other) {
    return new ServerConfig(
        name, source, target, era, other, timeouts, startup, isolated, indexEvery, secrets);
  }

  public ServerConfig with(Timeouts other) {
    return new ServerConfig(
        name, source, target, era, appearance, other, startup, isolated, indexEvery, secrets);
  }

  public ServerConfig with(Startup other) {
    return new ServerConfig(
        name, source, target, era, appearance, timeouts, other, isolated, indexEvery, secrets);
  }

  /** Whether each user has credentials for it, and so a connection and lists of their own. */
  public boolean isPersonal() {
    return target instanceof Target.Remote remote && remote.signIn().perUser();
  }

  public boolean isEnabled() {
    return startup != Startup.DISABLED;
  }

  public String prefix() {
    return appearance.prefix();
  }

  /** Whether a connection made for {@code other} serves this config too. */
  public boolean connectsLike(ServerConfig other) {
    return target.equals(other.target) && era == other.era && isolated == other.isolated;
  }
}
