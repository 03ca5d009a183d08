package dev.patchbay.e2e.faults;

import dev.patchbay.testing.Config;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Transport;
import dev.patchbay.testing.Wait;
import java.nio.file.Path;

/** A running gateway whose config file can be edited. */
record LiveConfig(Path file, Patchbay gateway) {
  static LiveConfig start(Launch launch, Transport transport) {
    return new LiveConfig(launch.configFile(), launch.start(transport));
  }

  /** Writes the file, and waits until the gateway has taken it. */
  void save(Config config) {
    saveAndAwait(config.toString(), "Reloaded the config");
  }

  /** Writes the file, and waits until the gateway logs this once more. */
  void saveAndAwait(String text, String logged) {
    long before = timesLogged(logged);
    Sandbox.write(file, text);
    Wait.until("a log line with " + logged, () -> timesLogged(logged) > before);
  }

  private long timesLogged(String text) {
    return gateway.process().stderr().lines().filter(line -> line.contains(text)).count();
  }
}
