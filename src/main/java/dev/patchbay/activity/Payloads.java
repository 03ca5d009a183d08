package dev.patchbay.activity;

import dev.patchbay.gateway.CallRecord;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import java.nio.charset.StandardCharsets;

/** What was sent and answered, as it is kept. */
final class Payloads {
  /** What the vault seals them for. */
  static final String PURPOSE = "a recorded call";

  private static final int LONGEST = 16 * 1024;

  private Payloads() {}

  static String of(CallRecord call) {
    Message response = call.response();
    return Fields.of("request", bounded(call.request().params()))
        .with("response", bounded(response.isError() ? response.error() : response.result()))
        .toString();
  }

  /** The start of a value is not JSON, so it becomes a string. */
  private static Json bounded(Json value) {
    return value.size() <= LONGEST
        ? value
        : Json.of(new String(value.toBytes(), 0, LONGEST, StandardCharsets.UTF_8) + "...");
  }
}
