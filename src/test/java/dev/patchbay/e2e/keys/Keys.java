package dev.patchbay.e2e.keys;

import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Http;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Request;
import java.util.stream.Stream;

/** Makes keys, and requests that bear them. */
final class Keys {
  private Keys() {}

  static String create(Launch launch, String... options) {
    return launch.succeed(
        Stream.concat(Stream.of("key", "create"), Stream.of(options)).toArray(String[]::new));
  }

  static Http bearing(String key, Http request) {
    return request.header("Authorization", "Bearer " + key);
  }

  static Exchange ping(Http request) {
    return request.post(Request.of("ping").id(1));
  }
}
