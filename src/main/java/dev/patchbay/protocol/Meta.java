package dev.patchbay.protocol;

import java.util.List;

/** The keys of {@code _meta} that the specification reserves. */
public final class Meta {
  public static final String PROGRESS_TOKEN = "progressToken";
  public static final String VERSION = "io.modelcontextprotocol/protocolVersion";
  public static final String CLIENT_INFO = "io.modelcontextprotocol/clientInfo";
  public static final String CAPABILITIES = "io.modelcontextprotocol/clientCapabilities";
  public static final String LOG_LEVEL = "io.modelcontextprotocol/logLevel";
  public static final String SERVER_INFO = "io.modelcontextprotocol/serverInfo";
  public static final String SUBSCRIPTION_ID = "io.modelcontextprotocol/subscriptionId";
  public static final String RELATED_TASK = "io.modelcontextprotocol/related-task";

  /** What a modern request says about its client, and a legacy client says in its handshake. */
  public static final List<String> ABOUT_CLIENT =
      List.of(VERSION, CLIENT_INFO, CAPABILITIES, LOG_LEVEL);

  /** What Patchbay says of itself in a modern request. */
  public static final Fields OWN =
      Fields.of(VERSION, Revision.MODERN)
          .with(CLIENT_INFO, Profile.PATCHBAY)
          .with(CAPABILITIES, Fields.EMPTY);

  private Meta() {}

  /** What makes a modern request of a caller's that is none. */
  public static Fields about(Caller caller) {
    Fields meta =
        OWN.with(CLIENT_INFO, caller.info())
            .with(CAPABILITIES, Capabilities.withoutTasksExtension(caller.capabilities()));
    LogLevel level = caller.logLevel();
    return level == null ? meta : meta.with(LOG_LEVEL, level.toString());
  }
}
