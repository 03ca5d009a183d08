package dev.patchbay.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.charset.StandardCharsets;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads server-sent events. Their data stays bytes, and lines may end in LF, CRLF or CR. */
public final class SseParser {
  public static final String MESSAGE = "message";

  private static final int LONGEST_FIELD = 16;

  /** Its three bytes, with which a stream may open. */
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  private final BiConsumer<String, byte[]> onEvent;
  private final Consumer<Remnant> onOversized;
  private final Chunks data;
  private final Chunks setting;
  private final StringBuilder field = new StringBuilder();

  /** Takes the rest of the line, once the name of its field is known. */
  private @Nullable Chunks value;

  private boolean afterColon;
  private String type = MESSAGE;
  private boolean afterCarriageReturn;
  private @Nullable String nextEventId;
  private @Nullable String lastEventId;
  private long retryMillis = -1;

  public SseParser(
      int maxBytes, BiConsumer<String, byte[]> onEvent, Consumer<Remnant> onOversized) {
    this.data = new Chunks(maxBytes);
    this.setting = new Chunks(maxBytes);
    this.onEvent = onEvent;
    this.onOversized = onOversized;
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
      LineFramer.cut(
          chunk, position, afterCarriageReturn ? carriageReturn : end, this::part, this::endLine);
      if (!afterCarriageReturn) {
        return;
      }
      endLine();
      position = carriageReturn + 1;
    }
  }

  /** A value goes straight to where it is gathered, so that a large one is not copied again. */
  private void part(ByteBuf chunk, int from, int length) {
    int position = from;
    int end = from + length;
    while (value == null && position < end) {
      char next = (char) chunk.getUnsignedByte(position++);
      if (next == ':') {
        beginValue();
      } else if (field.length() < LONGEST_FIELD) {
        field.append(next);
      }
    }
    if (value != null && position < end) {
      position += afterColon && chunk.getByte(position) == ' ' ? 1 : 0;
      afterColon = false;
      value.add(chunk, position, end - position);
    }
  }

  private void beginValue() {
    if (field.indexOf(BYTE_ORDER_MARK) == 0) {
      field.delete(0, BYTE_ORDER_MARK.length());
    }
    afterColon = true;
    value = "data".contentEquals(field) ? data : setting;
    if (value == data && !data.isEmpty()) {
      data.add(Unpooled.wrappedBuffer(new byte[] {'\n'}));
    }
  }

  private void endLine() {
    if (value == null && field.isEmpty()) {
      dispatch();
      return;
    }
    if (value == null) {
      beginValue();
    }
    if (value == setting) {
      setting.end(bytes -> set(new String(bytes, StandardCharsets.UTF_8)), tooLong -> {});
    }
    field.setLength(0);
    value = null;
  }

  private void set(String text) {
    switch (field.toString()) {
      case "event" -> type = text.isEmpty() ? MESSAGE : text;
      case "id" -> nextEventId = text.isEmpty() ? null : text;
      case "retry" -> retryMillis = text.matches("\\d{1,9}") ? Long.parseLong(text) : retryMillis;
      default -> {}
    }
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
