package dev.patchbay.admin;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.servers.StoredServer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Changes to a stored server's entry, and which of them only the operator may make. */
final class ServerEdits {
  private static final List<String> OF_COMMAND =
      List.of("command", "args", "env", "passEnv", "envFile", "cwd", "type");
  private static final List<String> OF_URL =
      List.of("url", "headers", "oauth", "credentials", "type");
  private static final List<String> DESTINATION = List.of("command", "args", "cwd", "url");
  private static final List<String> PROVIDER = List.of("issuer", "authorizationUrl", "tokenUrl");
  private static final List<String> SECRETS = List.of("env", "headers", "oauth");

  /** They say how a server is shown and waited for, and nothing of what is run or reached. */
  private static final Set<String> HARMLESS =
      Set.of(
          "prefix",
          "hide",
          "only",
          "tools",
          "instructions",
          "pin",
          "lazy",
          "timeoutSeconds",
          "startTimeoutSeconds",
          "maxTimeoutSeconds");

  private ServerEdits() {}

  /** The patch is a JSON merge patch: objects are merged, and null removes a key. */
  static Fields apply(Identity who, StoredServer server, Fields patch) {
    Fields entry = server.entry();
    if (!Running.isOperator(who)) {
      patch.forEach((key, value) -> checkKey(server, key));
      // A secret that followed the entry to a new destination could be read there.
      boolean moves =
          DESTINATION.stream().anyMatch(patch::has)
              || PROVIDER.stream().anyMatch(patch.fields("oauth")::has);
      entry = moves ? entry.without(SECRETS) : entry;
    }
    if (patch.has("url") && entry.has("command")) {
      entry = entry.without(OF_COMMAND);
    } else if (patch.has("command") && entry.has("url")) {
      entry = entry.without(OF_URL);
    }
    return merged(entry, patch);
  }

  static void checkKey(StoredServer server, String key) {
    if (server.trusted() && !HARMLESS.contains(key)) {
      throw RpcException.forbidden(
          "The operator added '"
              + server.name()
              + "', so only the operator may change its \""
              + key
              + "\".");
    }
    if (key.equals("required")) {
      throw RpcException.forbidden(
          "Only the operator may set \"required\", as it can keep Patchbay from starting.");
    }
  }

  private static Fields merged(Fields object, Fields patch) {
    Map<String, Json> members = new LinkedHashMap<>();
    object.forEach(members::put);
    patch.forEach(
        (key, value) ->
            members.compute(
                key,
                (same, old) ->
                    value.isObject()
                        ? merged(object.fields(key), value.fields())
                        : value.equals(Literal.NULL) ? null : value));
    return Fields.of(members);
  }
}
