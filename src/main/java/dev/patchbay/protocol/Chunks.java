package dev.patchbay.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the pieces of one message, and joins them with a single copy. Of a message past the limit
 * it keeps only the ends, so the stream can be read on and the next message is not harmed.
 */
public final class Chunks {
  private static final int ONE_PIECE_BYTES = 2048;
  private static final int BLOCK_BYTES = 64 * 1024;

  /**
   * A large message is gathered in blocks that are used again. New ones would outlive the small
   * young generation, and so cost each such message a full collection.
   */
  private static final Queue<byte[]> SPARE_BLOCKS = new ArrayBlockingQueue<>(128);

  private final int maxBytes;
  private final List<byte[]> pieces = new ArrayList<>(1);
  private byte @Nullable [] expected;
  private int size;

  /** What is free of the last piece, if that is a block. */
  private int room;

  private @Nullable Remnant oversized;

  public Chunks(int maxBytes) {
    this.maxBytes = maxBytes;
  }

  /**
   * For a message whose length is known, which then needs no joining. Call before the first piece.
   */
  public void expect(int length) {
    expected = length > ONE_PIECE_BYTES && length <= maxBytes ? new byte[length] : null;
  }

  public void add(ByteBuf piece) {
    add(piece, piece.readerIndex(), piece.readableBytes());
  }

  void add(ByteBuf source, int from, int length) {
    if (expected != null) {
      source.getBytes(from, expected, size, length);
      size += length;
    } else if (oversized != null || length > maxBytes - size) {
      Remnant ends = Remnant.of(ByteBufUtil.getBytes(source, from, length));
      oversized = (oversized != null ? oversized : discard()).followedBy(ends);
    } else if (size >= BLOCK_BYTES) {
      addToBlocks(source, from, length);
    } else if (length > 0) {
      pieces.add(ByteBufUtil.getBytes(source, from, length));
      size += length;
    }
  }

  private void addToBlocks(ByteBuf source, int from, int length) {
    for (int done = 0; done < length; ) {
      if (room == 0) {
        pieces.add(Objects.requireNonNullElseGet(SPARE_BLOCKS.poll(), () -> new byte[BLOCK_BYTES]));
        room = BLOCK_BYTES;
      }
      int count = Math.min(room, length - done);
      source.getBytes(from + done, pieces.get(pieces.size() - 1), BLOCK_BYTES - room, count);
      room -= count;
      done += count;
    }
    size += length;
  }

  private Remnant discard() {
    if (room > 0) {
      pieces.add(Arrays.copyOf(pieces.remove(pieces.size() - 1), BLOCK_BYTES - room));
    }
    Remnant ends =
        pieces.stream().map(Remnant::of).reduce(new Remnant("", ""), Remnant::followedBy);
    clear();
    return ends;
  }

  public boolean isEmpty() {
    return size == 0 && oversized == null;
  }

  public boolean isOversized() {
    return oversized != null;
  }

  /** Hands over the message, or what is left of it, and starts again. */
  public void end(Consumer<byte[]> onWhole, Consumer<Remnant> onOversized) {
    Remnant ends = oversized;
    oversized = null;
    if (ends != null) {
      onOversized.accept(ends);
    } else {
      onWhole.accept(take());
    }
  }

  /** Hands over all that is held, and starts again. */
  public byte[] take() {
    byte[] whole = expected != null ? expected : pieces.size() == 1 ? pieces.get(0) : join();
    clear();
    return whole;
  }

  private void clear() {
    expected = null;
    pieces.clear();
    size = 0;
    room = 0;
  }

  private byte[] join() {
    byte[] whole = new byte[size];
    int position = 0;
    for (byte[] piece : pieces) {
      int count = Math.min(piece.length, size - position);
      System.arraycopy(piece, 0, whole, position, count);
      // The first pieces are no blocks, whatever their size, and would only swell the stock.
      if (position >= BLOCK_BYTES) {
        SPARE_BLOCKS.offer(piece);
      }
      position += count;
    }
    return whole;
  }
}
