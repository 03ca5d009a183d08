package dev.patchbay.protocol;

import io.netty.buffer.ByteBuf;
import java.util.function.Consumer;

/** Cuts a byte stream into lines, wherever its chunks happen to end. */
public final class LineFramer {
  private final Consumer<byte[]> onLine;
  private final Consumer<Remnant> onOversized;
  private final Chunks line;

  public LineFramer(int maxBytes, Consumer<byte[]> onLine, Consumer<Remnant> onOversized) {
    this.line = new Chunks(maxBytes);
    this.onLine = onLine;
    this.onOversized = onOversized;
  }

  public static boolean isBlank(byte[] line) {
    for (byte character : line) {
      if (character != ' ' && character != '\r' && character != '\t') {
        return false;
      }
    }
    return true;
  }

  public void feed(ByteBuf chunk) {
    cut(chunk, chunk.readerIndex(), chunk.writerIndex(), line::add, this::endLine);
  }

  /** Takes the part of a line that one chunk holds. */
  interface Part {
    void accept(ByteBuf chunk, int from, int length);
  }

  static void cut(ByteBuf chunk, int from, int to, Part onPart, Runnable onLineFeed) {
    int position = from;
    while (position < to) {
      int lineFeed = chunk.indexOf(position, to, (byte) '\n');
      onPart.accept(chunk, position, (lineFeed < 0 ? to : lineFeed) - position);
      if (lineFeed < 0) {
        return;
      }
      onLineFeed.run();
      position = lineFeed + 1;
    }
  }

  /** The stream has ended; its last line may lack a line feed. */
  public void finish() {
    if (!line.isEmpty()) {
      endLine();
    }
  }

  private void endLine() {
    line.end(onLine, onOversized);
  }
}
