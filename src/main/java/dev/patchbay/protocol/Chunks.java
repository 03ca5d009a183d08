package dev.patchbay.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the pieces of one message, and joins them with a single copy. Of a message past the limit
 * it keeps only the ends, so the stream can be read on and the next message is not harmed.
 */
public final class Chunks {
  private static final int ONE_PIECE_BYTES = 2048;

  private final int maxBytes;
  private final List<byte[]> pieces = new ArrayList<>(1);
  private byte @Nullable [] expected;
  private int size;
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
    if (expected != null) {
      piece.getBytes(piece.readerIndex(), expected, size, piece.readableBytes());
      size += piece.readableBytes();
      return;
    }
    add(ByteBufUtil.getBytes(piece));
  }

  void add(byte[] piece) {
    if (oversized != null) {
      oversized = oversized.followedBy(Remnant.of(piece));
    } else if (piece.length > 0) {
      pieces.add(piece);
      size += piece.length;
      if (size > maxBytes) {
        discard(pieces.stream().map(Remnant::of).reduce(Remnant::followedBy).orElseThrow());
      }
    }
  }

  void discard(Remnant ends) {
    pieces.clear();
    size = 0;
    oversized = ends;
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
    expected = null;
    pieces.clear();
    size = 0;
    return whole;
  }

  private byte[] join() {
    byte[] whole = new byte[size];
    int position = 0;
    for (byte[] piece : pieces) {
      System.arraycopy(piece, 0, whole, position, piece.length);
      position += piece.length;
    }
    return whole;
  }
}
