package dev.patchbay.activity;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Numbers in seven bits a byte, so that small ones take little room. */
final class Varints {
  private static final int LONGEST = 10;

  private byte[] bytes = new byte[4 * LONGEST];
  private int size;

  Varints add(long number) {
    if (size + LONGEST > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
    }
    long rest = number;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      bytes[size++] = (byte) (rest | 0x80);
    }
    bytes[size++] = (byte) rest;
    return this;
  }

  static long next(ByteBuffer in) {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte part = in.get();
      number |= (part & 0x7fL) << shift;
      if (part >= 0) {
        return number;
      }
    }
  }

  int size() {
    return size;
  }

  /** Keeps the room, to be filled again. */
  void clear() {
    size = 0;
  }

  byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }
}
