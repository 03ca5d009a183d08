package dev.patchbay.protocol;

import com.fasterxml.jackson.core.JsonGenerator;
import io.netty.buffer.ByteBuf;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A valid JSON value that nobody has looked inside: a range of bytes. Equal when the bytes are. */
final class Slice extends Json {
  private static final int MAX_LONG_DIGITS = 18;

  final byte[] bytes;
  final int start;
  final int end;

  Slice(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.start = start;
    this.end = end;
  }

  static Slice ascii(String json) {
    return new Slice(json.getBytes(StandardCharsets.ISO_8859_1), 0, json.length());
  }

  static Slice quoted(String text) {
    byte[] bytes = new byte[text.length() + 2];
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        return escaped(text);
      }
      bytes[i + 1] = (byte) c;
    }
    bytes[0] = '"';
    bytes[bytes.length - 1] = '"';
    return new Slice(bytes, 0, bytes.length);
  }

  private static Slice escaped(String text) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (JsonGenerator generator = JsonScanner.factory().createGenerator(out)) {
      generator.writeString(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Slice(out.toByteArray(), 0, out.size());
  }

  @Override
  public int size() {
    return end - start;
  }

  @Override
  public void writeTo(ByteBuf out) {
    out.writeBytes(bytes, start, end - start);
  }

  @Override
  public boolean isObject() {
    return bytes[start] == '{';
  }

  @Override
  public boolean isArray() {
    return bytes[start] == '[';
  }

  @Override
  public boolean isText() {
    return bytes[start] == '"';
  }

  @Override
  public boolean isNumber() {
    return bytes[start] == '-' || isDigit(bytes[start]);
  }

  @Override
  public Fields fields() {
    return isObject() ? JsonScanner.fields(this) : Fields.EMPTY;
  }

  @Override
  public List<Json> elements() {
    return isArray() ? JsonScanner.elements(this) : List.of();
  }

  @Override
  public @Nullable String text() {
    if (!isText()) {
      return null;
    }
    String raw = new String(bytes, start + 1, size() - 2, StandardCharsets.UTF_8);
    return raw.indexOf('\\') < 0 ? raw : JsonScanner.unescape(this);
  }

  @Override
  public long integer(long otherwise) {
    boolean negative = bytes[start] == '-';
    int first = negative ? start + 1 : start;
    if (end - first > MAX_LONG_DIGITS) {
      return otherwise;
    }
    long value = 0;
    for (int i = first; i < end; i++) {
      if (!isDigit(bytes[i])) {
        return otherwise;
      }
      value = value * 10 + (bytes[i] - '0');
    }
    return negative ? -value : value;
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Slice that
        && Arrays.equals(bytes, start, end, that.bytes, that.start, that.end);
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = 31 * hash + bytes[i];
    }
    return hash;
  }
}
