package dev.patchbay.endpoint;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A token, and where it was presented.
 *
 * @param workspace the one that the path names, if it names one
 * @param baseUrl Patchbay's own, with no slash at its end
 */
public record Bearer(String token, @Nullable String workspace, Supplier<String> baseUrl) {
  @Override
  public String toString() {
    return "[redacted]";
  }
}
