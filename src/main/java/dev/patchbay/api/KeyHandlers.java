package dev.patchbay.api;

import dev.patchbay.access.Key;
import dev.patchbay.access.Keys;
import dev.patchbay.admin.KeyAdmin;
import dev.patchbay.admin.Rows;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import java.time.Instant;
import java.util.Map;

/** The caller's own key, and an admin's hold on the others. */
public record KeyHandlers(KeyAdmin admin) implements Handlers {
  @Override
  public Map<String, Handler> byOperation() {
    return Map.of(
        "whoAmI",
        KeyHandlers::whoAmI,
        "listKeys",
        call -> Answer.ofAll(admin.all(call.caller()).stream().map(Rows::of)),
        "createKey",
        this::create,
        "revokeKey",
        Handlers.doing(call -> admin.revoke(call.caller(), call.text("id"))));
  }

  private static Answer whoAmI(ApiCall call) {
    Identity caller = call.caller();
    return Answer.of(
        Fields.of("user", caller.user())
            .with("workspace", call.workspace())
            .with("admin", caller.admin())
            .with("tools", Json.arrayOfText(caller.tools())));
  }

  private Answer create(ApiCall call) {
    long expiresAt = call.time("expires").map(Instant::toEpochMilli).orElse(Key.NEVER);
    Keys.Issued issued =
        admin.create(
            call.caller(),
            call.body().text("user"),
            call.texts("tools"),
            call.body().isTrue("admin"),
            expiresAt);
    return Answer.of(Fields.of("key", issued.secret()).withDefaults(Rows.of(issued.key())));
  }
}
