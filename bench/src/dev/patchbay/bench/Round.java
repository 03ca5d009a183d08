package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.LongFunction;

/** A stretch of closed-loop load: hands out calls, checks every answer and times it. */
final class Round {
  private record Pending(Call call, long sentAt) {}

  /** How long any answer may take before the call counts as lost. */
  static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final int LARGE_MESSAGE = 64 * 1024;
  private static final int ENVELOPE = 1024;
  private static final String SEEN_BEFORE = "[\"seen before\"]";

  /** Ids never repeat, since a session outlives a round and may be shared by connections. */
  private static long lastId;

  private final LongFunction<Call> script;
  private final BiPredicate<Call, Json> excuse;
  private final long startedAt = System.nanoTime();
  private final long endsAt;
  private final Map<String, Pending> pending = new HashMap<>();
  private final Map<Call.Kind, byte[]> verifiedPayloads = new EnumMap<>(Call.Kind.class);
  private long[] latencies = new long[1024];
  private int answers;
  private int excused;
  private long lastAnswerAt;

  /** A round of {@code script}'s calls, in which an error passes if {@code excuse} accepts it. */
  Round(Duration length, LongFunction<Call> script, BiPredicate<Call, Json> excuse) {
    this.endsAt = startedAt + length.toNanos();
    this.script = script;
    this.excuse = excuse;
  }

  /** A round of one kind of call. With no length, each connection makes just one. */
  static Round of(Duration length, Call.Kind kind, String prefix) {
    return new Round(length, id -> new Call(id, kind, prefix), (call, error) -> false);
  }

  boolean wantsMore() {
    return System.nanoTime() - endsAt < 0;
  }

  boolean awaitsAnswers() {
    return !pending.isEmpty();
  }

  Call begin() {
    Call call = script.apply(++lastId);
    pending.put(Long.toString(call.id()), new Pending(call, System.nanoTime()));
    return call;
  }

  /** Checks a message, and returns the call that it answers, or null for a notification. */
  Call accept(Slice message) {
    long arrivedAt = System.nanoTime();
    Call.Kind repeated = message.length() < LARGE_MESSAGE ? null : repeatedPayload(message);
    Json answer = Json.of(repeated == null ? message.text() : abridge(message, repeated));
    Json id = answer.get("id");
    if (!id.exists() && answer.get("method").exists()) {
      return null;
    }
    Pending asked = pending.remove(id.raw());
    if (asked == null) {
      throw new Failure("an answer that no call awaits: " + answer.excerpt());
    }
    check(asked.call(), answer, repeated);
    if (answers == latencies.length) {
      latencies = Arrays.copyOf(latencies, 2 * answers);
    }
    latencies[answers++] = arrivedAt - asked.sentAt();
    lastAnswerAt = arrivedAt;
    return asked.call();
  }

  private void check(Call call, Json answer, Call.Kind repeated) {
    Json result = answer.get("result");
    Json payload = result.get(call.kind().payload);
    if (repeated == call.kind() && payload.raw().equals(SEEN_BEFORE)) {
      return;
    }
    if (call.isAnsweredBy(payload)) {
      if (payload.end() - payload.start() >= LARGE_MESSAGE) {
        verifiedPayloads.put(call.kind(), payload.raw().getBytes(ISO_8859_1));
      }
      return;
    }
    Json error = result.get("isError").raw().equals("true") ? result : answer.get("error");
    if (!error.exists() || !excuse.test(call, error)) {
      throw new Failure("a wrong answer to " + call + ": " + answer.excerpt());
    }
    excused++;
  }

  /**
   * Scanning a megabyte would cost as much as relaying it. So a large payload is scanned once, and
   * from then on recognised by comparing it with that one, byte for byte.
   */
  private Call.Kind repeatedPayload(Slice message) {
    for (Map.Entry<Call.Kind, byte[]> verified : verifiedPayloads.entrySet()) {
      if (message.after(payloadStart(message, verified.getKey())).startsWith(verified.getValue())) {
        return verified.getKey();
      }
    }
    return null;
  }

  private String abridge(Slice message, Call.Kind kind) {
    int start = payloadStart(message, kind);
    int end = start + verifiedPayloads.get(kind).length;
    return message.first(start).text() + SEEN_BEFORE + message.after(end).text();
  }

  private static int payloadStart(Slice message, Call.Kind kind) {
    String name = "\"" + kind.payload + "\":";
    return message.first(ENVELOPE).text().indexOf(name) + name.length();
  }

  int answers() {
    return answers;
  }

  int excusedErrors() {
    return excused;
  }

  double callsPerSecond() {
    return answers * 1e9 / (lastAnswerAt - startedAt);
  }

  double latencyMicros(double quantile) {
    Arrays.sort(latencies, 0, answers);
    return latencies[(int) Math.ceil(quantile * answers) - 1] / 1e3;
  }
}
