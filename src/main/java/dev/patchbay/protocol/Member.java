package dev.patchbay.protocol;

import io.netty.buffer.ByteBuf;
import java.util.Arrays;

/** One member of an object. Whatever replaces its value, its key and white space stay as sent. */
final class Member {
  final String name;
  final Json value;

  // source[start, valueStart) holds the key and colon, source[valueEnd, end) trailing white space.
  private final byte[] source;
  private final int start;
  private final int valueStart;
  private final int valueEnd;
  private final int end;

  Member(String name, Json value, byte[] source, int start, int valueStart, int valueEnd, int end) {
    this.name = name;
    this.value = value;
    this.source = source;
    this.start = start;
    this.valueStart = valueStart;
    this.valueEnd = valueEnd;
    this.end = end;
  }

  static Member of(String name, Json value) {
    Slice key = Slice.quoted(name);
    int length = key.size() + 1;
    byte[] source = Arrays.copyOf(key.bytes, length);
    source[length - 1] = ':';
    return new Member(name, value, source, 0, length, length, length);
  }

  Member withValue(Json replacement) {
    return new Member(name, replacement, source, start, valueStart, valueEnd, end);
  }

  int size() {
    return valueStart - start + value.size() + end - valueEnd;
  }

  void writeTo(ByteBuf out) {
    out.writeBytes(source, start, valueStart - start);
    value.writeTo(out);
    if (end > valueEnd) {
      out.writeBytes(source, valueEnd, end - valueEnd);
    }
  }
}
