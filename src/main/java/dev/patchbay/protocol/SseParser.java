package dev.patchbay.protocol;

import io.netty.buffer.ByteBuf;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads server-sent events. Their data stays bytes, and lines may end in LF, CRLF or CR. */
public final class SseParser {
  public static final String MESSAGE = "message";

  private static final int LONGEST_FIELD = 16;

  private final BiConsumer<String, byte[]> onEvent;
  private final Consumer<Remnant> onOversized;
  private final LineFramer lines;
  private final Chunks data;
  private String type = MESSAGE;
  private boolean afterCarriageReturn;
  private @Nullable String nextEventId;
  private @Nullable String lastEventId;
  private long retryMillis = -1;

  public SseParser(
      int maxBytes, BiConsumer<String, byte[]> onEvent, Consumer<Remnant> onOversized) {
    this.data = new Chunks(maxBytes);
    this.onEvent = onEvent;
    this.onOversized = onOversized;
    this.lines = new LineFramer(maxBytes + LONGEST_FIELD, this::line, data::discard);
  }

  /** The id of the last whole event, from which a broken stream can be resumed. */
  public @Nullable String lastEventId() {
    return lastEventId;
  }

  /** How long the server wants a client to wait before it reconnects. */
  public long retryMillis(long otherwise) {
    return retryMillis < 0 ? otherwise : retryMillis;
  }

  public void feed(ByteBuf chunk) {
    int position = chunk.readerIndex();
    int end = chunk.writerIndex();
    while (position < end) {
      if (afterCarriageReturn && chunk.getByte(position) == '\n') {
        position++;
      }
      int carriageReturn = chunk.indexOf(position, end, (byte) '\r');
      afterCarriageReturn = carriageReturn >= 0;
      lines.feed(chunk, position, afterCarriageReturn ? carriageReturn : end);
      if (!afterCarriageReturn) {
        return;
      }
      lines.endLine();
      position = carriageReturn + 1;
    }
  }

  private void line(byte[] line) {
    if (line.length == 0) {
      dispatch();
      return;
    }
    int colon = 0;
    while (colon < line.length && colon < LONGEST_FIELD && line[colon] != ':') {
      colon++;
    }
    int start = Math.min(line.length, colon + 1);
    start += start < line.length && line[start] == ' ' ? 1 : 0;
    byte[] value = Arrays.copyOfRange(line, start, line.length);
    // A stream may open with a byte-order mark.
    switch (new String(line, 0, colon, StandardCharsets.UTF_8).replace("\uFEFF", "")) {
      case "data" -> addData(value);
      case "event" -> type = value.length == 0 ? MESSAGE : text(value);
      case "id" -> nextEventId = value.length == 0 ? null : text(value);
      case "retry" -> retryMillis = parseRetry(text(value));
      default -> {}
    }
  }

  private long parseRetry(String value) {
    return value.matches("\\d{1,9}") ? Long.parseLong(value) : retryMillis;
  }

  private static String text(byte[] value) {
    return new String(value, StandardCharsets.UTF_8);
  }

  private void addData(byte[] value) {
    if (!data.isEmpty()) {
      data.add(new byte[] {'\n'});
    }
    data.add(value);
  }

  private void dispatch() {
    String eventType = type;
    type = MESSAGE;
    lastEventId = nextEventId;
    if (!data.isEmpty()) {
      data.end(bytes -> onEvent.accept(eventType, bytes), onOversized);
    }
  }
}
