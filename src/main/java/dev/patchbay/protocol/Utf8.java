package dev.patchbay.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Tells well-formed UTF-8 from other bytes. */
public final class Utf8 {
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Utf8() {}

  /** Netty's check takes a byte at a time, so it is shown only what lies between runs of ASCII. */
  public static boolean isValid(byte[] bytes) {
    ByteBuffer words = ByteBuffer.wrap(bytes);
    ByteBuf text = Unpooled.wrappedBuffer(bytes);
    int lastWord = bytes.length - Long.BYTES;
    int at = 0;
    while (at < bytes.length) {
      while (at <= lastWord && (words.getLong(at) & HIGH_BITS) == 0) {
        at += Long.BYTES;
      }
      int start = at;
      while (at <= lastWord && (words.getLong(at) & HIGH_BITS) != 0) {
        at += Long.BYTES;
      }
      at = at > lastWord ? bytes.length : at;
      if (!ByteBufUtil.isText(text, start, at - start, StandardCharsets.UTF_8)) {
        return false;
      }
    }
    return true;
  }
}
