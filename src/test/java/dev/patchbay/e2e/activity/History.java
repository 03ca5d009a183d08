package dev.patchbay.e2e.activity;

import dev.patchbay.activity.Activity;
import dev.patchbay.config.Config;
import dev.patchbay.config.Limits;
import dev.patchbay.config.Settings;
import dev.patchbay.gateway.CallRecord;
import dev.patchbay.gateway.CallRecord.Kind;
import dev.patchbay.gateway.CallRecord.Outcome;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Message;
import dev.patchbay.store.Store;
import dev.patchbay.testing.Database;
import java.nio.file.Path;
import java.util.List;

/** Records calls with times that a test chooses, which no running gateway could. */
final class History {
  private History() {}

  static CallRecord call(long startedAt, long micros, String server, String item) {
    Message message = Message.result(Fields.EMPTY);
    return new CallRecord(
        startedAt,
        micros,
        Identity.OPERATOR,
        "default",
        server,
        Kind.TOOL,
        item,
        Outcome.OK,
        message,
        message);
  }

  static CallRecord callBy(String user, long startedAt, String item) {
    Message message = Message.result(Fields.EMPTY);
    Identity caller = new Identity("key", user, "default", List.of(), false);
    return new CallRecord(
        startedAt, 1000, caller, "default", "files", Kind.TOOL, item, Outcome.OK, message, message);
  }

  static void record(Path home, List<CallRecord> batch) {
    Config config = Config.empty(Settings.defaults(Limits.DEFAULT));
    try (Store store = Database.storeOf(home);
        Activity activity = new Activity(store, store.vault(), () -> config)) {
      batch.forEach(activity::called);
    }
  }
}
