package dev.patchbay.clients;

import dev.patchbay.protocol.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entry by which a client reaches a running Patchbay over HTTP.
 *
 * @param key null where none is needed
 * @param bridge how a client that can only start programs starts Patchbay, to bridge to the URL
 */
public record RemoteEntry(String url, @Nullable String key, GatewayEntry bridge) {
  private static final String NAME = GatewayEntry.NAME;

  /** A whole file in the client's format, with this entry alone. */
  public String asFileOf(ClientApp client) {
    String servers = client.serversKey();
    return switch (client) {
      case CLAUDE_DESKTOP -> bridged().asFileOf(client);
      case CLAUDE_CODE, VSCODE -> json(client, "http", "url");
      case CLINE -> json(client, "streamableHttp", "url");
      case CURSOR, ZED -> json(client, null, "url");
      case WINDSURF -> json(client, null, "serverUrl");
      case GEMINI -> json(client, null, "httpUrl");
      case CODEX ->
          "[%s.%s]\nurl = %s\n".formatted(servers, NAME, Json.of(url))
              + withKey("http_headers = { Authorization = %s }\n");
      case CONTINUE ->
          "%s:\n  - name: %s\n    type: streamable-http\n    url: %s\n"
                  .formatted(servers, NAME, Json.of(url))
              + withKey("    requestOptions:\n      headers: { Authorization: %s }\n");
      case GOOSE ->
          "%s:\n  %s:\n    name: %2$s\n    type: streamable_http\n    enabled: true\n    uri: %s\n"
                  .formatted(servers, NAME, Json.of(url))
              + withKey("    headers: { Authorization: %s }\n");
    };
  }

  private GatewayEntry bridged() {
    List<String> args = new ArrayList<>(List.of("--url", url));
    if (key != null) {
      args.addAll(List.of("--header", "Authorization: Bearer " + key));
    }
    return new GatewayEntry(bridge.command(), args, bridge.env());
  }

  private String json(ClientApp client, @Nullable String type, String urlKey) {
    JsonObjectText root = JsonObjectText.parse("{}\n");
    JsonObjectText servers = root.newChild();
    JsonObjectText entry =
        type == null
            ? servers.newChild()
            : servers.newChild().with("type", Json.of(type).toString());
    entry = entry.with(urlKey, Json.of(url).toString());
    entry = key == null ? entry : entry.with("headers", withKey("{ \"Authorization\": %s }"));
    return root.with(client.serversKey(), servers.with(NAME, entry.text()).text()).text();
  }

  private String withKey(String template) {
    return key == null ? "" : template.replace("%s", Json.of("Bearer " + key).toString());
  }
}
