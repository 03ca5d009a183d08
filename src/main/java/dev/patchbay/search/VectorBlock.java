package dev.patchbay.search;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;

/**
 * Many vectors, laid out so that the JVM compares a query with several in one instruction. It does
 * that for a plain loop over ints, and not for bytes. So four dimensions share an int, and the same
 * four of all the vectors lie side by side.
 */
final class VectorBlock {
  static final int CAPACITY = 1024;

  private final long[] passages = new long[CAPACITY];
  private final float[] inverseLengths = new float[CAPACITY];
  private final int[][] columns;

  /** Rises once a vector is whole, so that searches need no lock. */
  private volatile int size;

  VectorBlock(int dimensions) {
    columns = new int[(dimensions + 3) / 4][CAPACITY];
  }

  private IntBuffer packed(Vector vector) {
    return ByteBuffer.wrap(Arrays.copyOf(vector.bytes(), 4 * columns.length)).asIntBuffer();
  }

  boolean isFull() {
    return size == CAPACITY;
  }

  void add(long passage, Vector vector) {
    int place = size;
    IntBuffer parts = packed(vector);
    for (int[] column : columns) {
      column[place] = parts.get();
    }
    passages[place] = passage;
    inverseLengths[place] = vector.inverseLength();
    size = place + 1;
  }

  /** The scores are in the order of the cosines. */
  void compare(Vector query, Scores into) {
    int count = size;
    int[] dots = new int[count];
    IntBuffer parts = packed(query);
    for (int[] column : columns) {
      addProducts(dots, column, parts.get());
    }
    for (int i = 0; i < count; i++) {
      into.add(passages[i], dots[i] * inverseLengths[i]);
    }
  }

  private static void addProducts(int[] dots, int[] column, int query) {
    int first = query >> 24;
    int second = query << 8 >> 24;
    int third = query << 16 >> 24;
    int fourth = query << 24 >> 24;
    for (int i = 0; i < dots.length; i++) {
      int four = column[i];
      dots[i] +=
          (four >> 24) * first
              + (four << 8 >> 24) * second
              + (four << 16 >> 24) * third
              + (four << 24 >> 24) * fourth;
    }
  }
}
