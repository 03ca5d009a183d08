package dev.patchbay.search;

/** The direction of an embedding, in one byte a dimension. */
final class Vector {
  private final byte[] parts;
  private final float inverseLength;

  Vector(byte[] parts) {
    this.parts = parts;
    this.inverseLength = (float) (1 / Math.sqrt(Math.max(1, dot(parts, parts))));
  }

  static Vector of(float[] embedding) {
    float largest = Float.MIN_NORMAL;
    for (float part : embedding) {
      largest = Math.max(largest, Math.abs(part));
    }
    byte[] parts = new byte[embedding.length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = (byte) Math.round(embedding[i] / largest * Byte.MAX_VALUE);
    }
    return new Vector(parts);
  }

  byte[] bytes() {
    return parts;
  }

  int size() {
    return parts.length;
  }

  float inverseLength() {
    return inverseLength;
  }

  /** Takes the size of the model's earlier vectors. */
  void requireSize(int size) {
    if (parts.length != size) {
      throw new EmbeddingException(
          "The model now gives vectors of another size. Give \"model\" a new name to embed everything again.");
    }
  }

  float cosine(Vector other) {
    requireSize(other.size());
    return dot(parts, other.parts) * inverseLength * other.inverseLength;
  }

  private static int dot(byte[] first, byte[] second) {
    int sum = 0;
    for (int i = 0; i < first.length; i++) {
      sum += first[i] * second[i];
    }
    return sum;
  }
}
