package dev.patchbay.protocol;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The revisions of the protocol. They are dates, so they sort as text. */
public final class Revision {
  public static final String MODERN = "2026-07-28";
  public static final String NEWEST_LEGACY = "2025-11-25";

  /** The last with batches, and the one that a request means when it names none. */
  public static final String DEFAULT_LEGACY = "2025-03-26";

  public static final List<String> LEGACY =
      List.of(NEWEST_LEGACY, "2025-06-18", DEFAULT_LEGACY, "2024-11-05");
  public static final List<String> ALL = Stream.concat(Stream.of(MODERN), LEGACY.stream()).toList();

  private Revision() {}

  /** Whether a version is named and is not a legacy one; it need not be one that Patchbay knows. */
  public static boolean isModern(@Nullable String version) {
    return version != null && !LEGACY.contains(version);
  }

  public static boolean hasBatches(String version) {
    return version.compareTo(DEFAULT_LEGACY) <= 0;
  }
}
