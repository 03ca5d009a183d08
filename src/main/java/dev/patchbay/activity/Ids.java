package dev.patchbay.activity;

import dev.patchbay.io.Digests;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A row's id is a digest of what the row stands for. So nodes agree on it without asking, and no
 * index has to hold a name of any length.
 */
final class Ids {
  private Ids() {}

  /** Only the last part may be text that a caller chose. */
  static long of(Object... parts) {
    String text = Stream.of(parts).map(Object::toString).collect(Collectors.joining("\0"));
    return Long.parseUnsignedLong(Digests.sha256(text), 0, 16, 16);
  }
}
