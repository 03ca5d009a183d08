package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;

/** A growing queue of bytes, filled at one end and consumed at the other. */
final class Buffer {
  /** The JDK copies all that one call offers to native memory, however little the kernel takes. */
  private static final int MAX_TRANSFER = 256 * 1024;

  private static final int MIN_ROOM = 2048;
  private static final int SHORT_LINE = 4096;

  private byte[] bytes = new byte[0];
  private int start;
  private int end;

  /** How many of the unconsumed bytes are known to hold no line feed. */
  private int searched;

  int size() {
    return end - start;
  }

  Buffer append(String ascii) {
    return append(ascii.getBytes(ISO_8859_1));
  }

  Buffer append(byte[] source) {
    return append(source, 0, source.length);
  }

  private Buffer append(byte[] source, int from, int count) {
    makeRoom(count);
    System.arraycopy(source, from, bytes, end, count);
    end += count;
    return this;
  }

  void moveTo(Buffer target, int count) {
    target.append(bytes, start, count);
    skip(count);
  }

  Slice takeAll() {
    Slice all = new Slice(bytes, start, end);
    skip(size());
    return all;
  }

  Slice peek() {
    return new Slice(bytes, start, end);
  }

  /** The next line without its LF or CRLF, or null until one is whole. */
  Slice takeLine() {
    int feed = findLineFeed();
    if (feed == end) {
      searched = size();
      return null;
    }
    Slice line = new Slice(bytes, start, feed > start && bytes[feed - 1] == '\r' ? feed - 1 : feed);
    skip(feed + 1 - start);
    return line;
  }

  /** Reads once, and returns false at the end of the input. */
  boolean fill(SocketChannel channel) throws IOException {
    int room = room();
    return filled(channel.read(ByteBuffer.wrap(bytes, end, room)));
  }

  boolean fill(InputStream stream) throws IOException {
    int room = room();
    return filled(stream.read(bytes, end, room));
  }

  /** Writes what the socket accepts, and returns whether that was everything. */
  boolean drain(SocketChannel channel) throws IOException {
    while (size() > 0) {
      int offered = Math.min(size(), MAX_TRANSFER);
      int written = channel.write(ByteBuffer.wrap(bytes, start, offered));
      skip(written);
      if (written < offered) {
        return false;
      }
    }
    return true;
  }

  void drain(OutputStream stream) throws IOException {
    while (size() > 0) {
      int count = Math.min(size(), MAX_TRANSFER);
      stream.write(bytes, start, count);
      skip(count);
    }
    stream.flush();
  }

  private boolean filled(int count) {
    end += Math.max(count, 0);
    // A read that took all the room suggests that a larger one would have taken more.
    if (end == bytes.length && bytes.length < MAX_TRANSFER) {
      makeRoom(bytes.length);
    }
    return count >= 0;
  }

  void skip(int count) {
    start += count;
    searched = 0;
    if (start == end) {
      start = 0;
      end = 0;
    }
  }

  private int room() {
    makeRoom(MIN_ROOM);
    return Math.min(bytes.length - end, MAX_TRANSFER);
  }

  private void makeRoom(int count) {
    if (bytes.length - end >= count) {
      return;
    }
    int size = size();
    byte[] target = 2 * (size + count) <= bytes.length ? bytes : new byte[2 * (size + count)];
    System.arraycopy(bytes, start, target, 0, size);
    bytes = target;
    start = 0;
    end = size;
  }

  private int findLineFeed() {
    int at = start + searched;
    if (end - at > SHORT_LINE) {
      at = Words.skipThoseWithoutLineFeed(bytes, at, end);
    }
    while (at < end && bytes[at] != '\n') {
      at++;
    }
    return at;
  }

  /** Searches eight bytes at a time. Its own class, since a VarHandle is slow to set up. */
  private static final class Words {
    private static final VarHandle LONGS =
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    static int skipThoseWithoutLineFeed(byte[] bytes, int from, int to) {
      int at = from;
      for (; at < to - Long.BYTES; at += Long.BYTES) {
        long word = (long) LONGS.get(bytes, at) ^ 0x0a0a0a0a0a0a0a0aL;
        if (((word - 0x0101010101010101L) & ~word & 0x8080808080808080L) != 0) {
          break;
        }
      }
      return at;
    }
  }
}
