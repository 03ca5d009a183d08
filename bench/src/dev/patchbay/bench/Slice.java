package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A view of some bytes of a {@link Buffer}, valid until that buffer is next filled. */
final class Slice {
  private final byte[] bytes;
  private final int from;
  private final int to;

  Slice(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.from = from;
    this.to = to;
  }

  int length() {
    return to - from;
  }

  Slice first(int count) {
    return new Slice(bytes, from, Math.min(to, from + count));
  }

  Slice after(int count) {
    return new Slice(bytes, Math.min(to, from + count), to);
  }

  boolean startsWith(byte[] prefix) {
    return length() >= prefix.length
        && Arrays.equals(bytes, from, from + prefix.length, prefix, 0, prefix.length);
  }

  ByteBuffer bytes() {
    return ByteBuffer.wrap(bytes, from, length()).slice();
  }

  /** One character for each byte, which costs a plain copy and is exact for ASCII. */
  String text() {
    return new String(bytes, from, length(), ISO_8859_1);
  }
}
