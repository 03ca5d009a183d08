package dev.patchbay.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable JSON value that keeps the bytes it arrived in, so numbers, escapes and unknown
 * fields leave exactly as they came. It never holds a line break, and so fits any framing.
 */
public abstract sealed class Json permits Slice, Fields {
  /** Each level is one more scan of what lies below it, so deeper values must be spelled alike. */
  private static final int COMPARED_LEVELS = 8;

  Json() {}

  /**
   * Checks the bytes and takes them over: the caller must not use them again.
   *
   * @throws RpcException if they are not one JSON value in UTF-8
   */
  public static Json parse(byte[] bytes) {
    return JsonScanner.parse(bytes);
  }

  /**
   * As {@link #parse}, but also refuses the overlong and out-of-range sequences that the parser
   * lets by, and over which a strict server would drop the connection that all clients share.
   */
  public static Json parseStrictly(byte[] bytes) {
    Json json = parse(bytes);
    if (!ByteBufUtil.isText(Unpooled.wrappedBuffer(bytes), StandardCharsets.UTF_8)) {
      throw JsonScanner.notJson("the message is not UTF-8");
    }
    return json;
  }

  public static Json parse(String text) {
    return parse(text.getBytes(StandardCharsets.UTF_8));
  }

  public static Json of(String text) {
    return Slice.quoted(text);
  }

  public static Json of(long number) {
    return Slice.ascii(Long.toString(number));
  }

  public static Json array(Collection<? extends Json> elements) {
    int size = 1 + Math.max(1, elements.size());
    for (Json element : elements) {
      size += element.size();
    }
    byte[] bytes = new byte[size];
    ByteBuf out = Unpooled.wrappedBuffer(bytes).clear().writeByte('[');
    for (Json element : elements) {
      if (out.writerIndex() > 1) {
        out.writeByte(',');
      }
      element.writeTo(out);
    }
    out.writeByte(']');
    return new Slice(bytes, 0, size);
  }

  public static Json arrayOfText(Collection<String> texts) {
    return array(texts.stream().map(Json::of).toList());
  }

  /** The length in bytes. */
  public abstract int size();

  public abstract void writeTo(ByteBuf out);

  public abstract boolean isObject();

  /** The members of an object; none for any other value. */
  public abstract Fields fields();

  public boolean isArray() {
    return false;
  }

  public boolean isText() {
    return false;
  }

  public boolean isNumber() {
    return false;
  }

  /** The elements of an array; none for any other value. */
  public List<Json> elements() {
    return List.of();
  }

  /** The content of a string; null for any other value. */
  public @Nullable String text() {
    return null;
  }

  /** A string's content, or any other value as JSON. */
  public final String plain() {
    return Objects.requireNonNullElseGet(text(), this::toString);
  }

  /** The value of a plain whole number. */
  public long integer(long otherwise) {
    return otherwise;
  }

  /** Whether the values are equal, whatever their spacing, escapes and order of members. */
  public final boolean meansTheSameAs(Json other) {
    return (size() == other.size() && meansTheSameAs(other, 0))
        || meansTheSameAs(other, COMPARED_LEVELS);
  }

  private boolean meansTheSameAs(Json other, int levels) {
    if (levels == 0) {
      return Arrays.equals(toBytes(), other.toBytes());
    }
    if (isObject() && other.isObject()) {
      Map<String, Json> mine = new HashMap<>();
      Map<String, Json> theirs = new HashMap<>();
      fields().forEach(mine::put);
      other.fields().forEach(theirs::put);
      return mine.size() == theirs.size()
          && mine.entrySet().stream()
              .allMatch(
                  member -> {
                    Json twin = theirs.get(member.getKey());
                    return twin != null && member.getValue().meansTheSameAs(twin, levels - 1);
                  });
    }
    if (isArray() && other.isArray() && !equals(other)) {
      List<Json> mine = elements();
      List<Json> theirs = other.elements();
      return mine.size() == theirs.size()
          && IntStream.range(0, mine.size())
              .allMatch(i -> mine.get(i).meansTheSameAs(theirs.get(i), levels - 1));
    }
    return equals(other) || (isText() && Objects.equals(text(), other.text()));
  }

  /** A value to keep for long: this one holds on to the whole message that it came in. */
  public Json copy() {
    return new Slice(toBytes(), 0, size());
  }

  public byte[] toBytes() {
    byte[] bytes = new byte[size()];
    writeTo(Unpooled.wrappedBuffer(bytes).clear());
    return bytes;
  }

  @Override
  public String toString() {
    return new String(toBytes(), StandardCharsets.UTF_8);
  }
}
