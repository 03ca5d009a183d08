package dev.patchbay.upstream;

import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Remnant;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.upstream.ServerFailure.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a server's bytes into messages. What is unreadable is skipped, and fails the call it
 * answers.
 */
record Incoming(ServerLog log, int maxBytes, Transport.Listener calls) {

  /** The call that an id or token names. Some servers send a number back as a string. */
  static long callId(@Nullable Json id, long otherwise) {
    String text = id == null ? null : id.text();
    if (text != null && text.matches("\\d{1,18}")) {
      return Long.parseLong(text);
    }
    return id == null ? otherwise : id.integer(otherwise);
  }

  List<Message> read(byte[] bytes, long callId) {
    if (!mayBeJson(bytes)) {
      log.note("skipped output that is not JSON-RPC", () -> bytes);
      return List.of();
    }
    try {
      Json json = Json.parse(bytes);
      return json.isArray()
          ? json.elements().stream().map(Message::of).toList()
          : List.of(Message.of(json));
    } catch (RpcException e) {
      Remnant ends = Remnant.of(bytes);
      if (ends.isResponse()) {
        log.warn("sent a malformed answer of " + bytes.length + " bytes.");
        fail(ends, callId, "sent a malformed answer. " + e.getMessage());
      } else {
        log.note("skipped output that is not JSON-RPC", () -> bytes);
      }
      return List.of();
    }
  }

  /** Spares a flood of log lines on stdout the cost of a parser and its exception each. */
  private static boolean mayBeJson(byte[] bytes) {
    for (byte character : bytes) {
      if (character > ' ' && character != '[') {
        return character == '{';
      }
    }
    return false;
  }

  void oversized(Remnant message, long callId) {
    String reason =
        "sent a message larger than the limit of " + maxBytes + " bytes (limits.maxMessageBytes).";
    log.warn(reason);
    fail(message, callId, reason);
  }

  private void fail(Remnant message, long callId, String reason) {
    Json id = message.isResponse() ? message.id() : null;
    calls.failed(callId(id, callId), new ServerFailure(Kind.FAILED, reason));
  }
}
