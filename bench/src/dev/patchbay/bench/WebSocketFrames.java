package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;

/** As much of RFC 6455's framing as one whole message in each frame needs. */
final class WebSocketFrames {
  private static final int FINAL_TEXT = 0x81;
  private static final int MASKED = 0x80;
  private static final int TWO_BYTE_LENGTH = 126;
  private static final int EIGHT_BYTE_LENGTH = 127;
  private static final int LONGEST_HEAD = 14;

  private WebSocketFrames() {}

  /** A client must mask what it sends, and does so here with zeros. */
  static void append(Buffer output, String message, boolean masked) {
    int length = message.length();
    int mark =
        length < TWO_BYTE_LENGTH ? length : length <= 0xffff ? TWO_BYTE_LENGTH : EIGHT_BYTE_LENGTH;
    ByteBuffer head = ByteBuffer.allocate(LONGEST_HEAD);
    head.put((byte) FINAL_TEXT).put((byte) (masked ? mark | MASKED : mark));
    if (mark == TWO_BYTE_LENGTH) {
      head.putShort((short) length);
    } else if (mark == EIGHT_BYTE_LENGTH) {
      head.putLong(length);
    }
    output.append(new String(head.array(), 0, head.position() + (masked ? 4 : 0), ISO_8859_1));
    output.append(message);
  }

  /** The next message, which is empty for a control frame, or null until one is whole. */
  static String take(Buffer input) {
    ByteBuffer frame = input.peek().bytes();
    if (frame.remaining() < 2) {
      return null;
    }
    boolean isText = (frame.get() & 0xff) == FINAL_TEXT;
    int mark = frame.get() & 0xff;
    byte[] mask = new byte[mark >= MASKED ? 4 : 0];
    int length = mark & ~MASKED;
    if (frame.remaining() < length + mask.length) {
      return null;
    }
    if (length >= TWO_BYTE_LENGTH) {
      length = length == TWO_BYTE_LENGTH ? frame.getChar() : (int) frame.getLong();
    }
    if (frame.get(mask).remaining() < length) {
      return null;
    }
    byte[] text = new byte[length];
    input.skip(frame.get(text).position());
    for (int i = 0; mask.length > 0 && i < length; i++) {
      text[i] ^= mask[i & 3];
    }
    return isText ? new String(text, ISO_8859_1) : "";
  }
}
